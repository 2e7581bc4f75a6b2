/**
 * The offline copy of a site: one cache, which the page fills and the service worker reads.
 *
 * It holds the index, under the site's own URL, and the folders of releases. A folder is named for
 * its contents, so a URL never means two different files.
 */

export function storeName(site: string): string {
  return `fourfold ${site}`;
}

/** The URL of the release's folder that holds a file, if one does. */
export function releaseOf(file: string, site: string): string | undefined {
  const folder = file.slice(site.length).match(/^fourfold-[0-9a-f]+\//)?.[0];
  return file.startsWith(site) && folder ? site + folder : undefined;
}
