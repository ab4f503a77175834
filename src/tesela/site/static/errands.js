// Work that Python has to wait for. worker/errands.py says how.

export class Errands {
  constructor() {
    this.started = [];
    this.asked = 0;
  }

  /** `{ done, value }`. A request asks for the same errands in the same order at each attempt. */
  ask(work) {
    const number = this.asked++;
    if (!this.started[number]) {
      const errand = (this.started[number] = { done: false, value: undefined });
      const finish = (value) => Object.assign(errand, { done: true, value });
      errand.promise = work().then(finish, () => finish(undefined));
    }
    return this.started[number];
  }

  /** Wait for those asked for, and get ready for the next attempt. */
  async finished() {
    await Promise.all(this.started.map(({ promise }) => promise));
    this.asked = 0;
  }
}
