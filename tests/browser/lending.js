/**
 * Lends one page's running Python to the pages that are opened after it. See warm.py.
 *
 * This runs before the site's own scripts, and stands in for `Worker`.
 */

{
  const RealWorker = Worker;
  const line = new BroadcastChannel("warm python");

  /** The lender's worker, which goes on to serve one borrower after another. */
  class Lent {
    constructor(...script) {
      this.script = script;
      line.onmessage = ({ data }) => this.hear(data);
    }

    hear({ borrower, request, end }) {
      if (request) this.ask(borrower, request);
      else if (end) this.end();
      else this.begin().then(() => line.postMessage({ borrower, data: { ready: true } }));
    }

    /** The borrower gets new workspaces, and no job of the one before. */
    async begin() {
      this.started ??= this.start();
      await this.started;
      const tell = (request) => this.ask(undefined, { text: JSON.stringify(request), buffers: [] });
      await this.turn;
      for (const job of [...this.unfinished]) await tell({ job, operation: "cancel" });
      await tell({ job: 0, operation: "__init__", arguments: {} });
    }

    start() {
      [this.worker, this.unfinished, this.turn] = [new RealWorker(...this.script), new Set(), null];
      return new Promise((resolve) => {
        this.worker.onmessage = ({ data }) => data.ready && resolve();
      });
    }

    ask(borrower, request) {
      const { job } = JSON.parse(request.text);
      this.turn = new Promise((resolve) => {
        this.worker.onmessage = ({ data }) => {
          if (data.failed) this.end();
          else if (data.text.startsWith('{"progress"')) this.unfinished.add(job);
          else this.unfinished.delete(job);
          line.postMessage({ borrower, data });
          resolve();
        };
      });
      this.worker.postMessage(request);
      return this.turn;
    }

    end() {
      this.worker.terminate();
      this.started = undefined;
    }
  }

  /** A page's first worker. One that replaces it after a crash is a real one. */
  class Borrowed {
    constructor() {
      window.Worker = RealWorker;
      this.borrower = Math.random();
      line.onmessage = ({ data }) => data.borrower === this.borrower && this.onmessage?.(data);
      this.postMessage();
    }

    postMessage(request) {
      line.postMessage({ borrower: this.borrower, request });
    }

    terminate() {
      line.postMessage({ end: true });
    }
  }

  window.Worker = location.search.includes("lender") ? Lent : Borrowed;
}
