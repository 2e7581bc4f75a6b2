/**
 * Lends one page's running Python to the pages that are opened after it. See warm.py.
 *
 * This runs before the site's own scripts, and stands in for `Worker`.
 */

// The frame of a student's program starts a real worker.
if (window === top) {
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
      else this.begin().then((data) => line.postMessage({ borrower, data }));
    }

    /** The borrower gets new workspaces, and no job of the one before. */
    async begin() {
      this.started ??= this.start();
      await this.started;
      const tell = (request) => this.ask(undefined, { text: JSON.stringify(request), buffers: [] });
      await this.turn;
      for (const job of [...this.unfinished]) await tell({ job, operation: "cancel" });
      const reply = await tell({ job: 0, operation: "reset", arguments: {} });
      return reply.failed ? reply : { ready: true };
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
          resolve(data);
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

  /** The site starts its worker from a blob that imports the real script. */
  class LentScript extends Blob {
    constructor([source], options) {
      super([source.replace("/worker.js", "/lent-worker.js")], options);
    }
  }

  const lends = location.search.includes("lender");
  Object.assign(window, lends ? { Worker: Lent, Blob: LentScript } : { Worker: Borrowed });
}
