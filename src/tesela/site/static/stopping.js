// Telling a busy worker to stop. It reads no messages until its job ends, and shared memory needs
// headers that a plain server does not send. But it can ask whether the address of a blob still
// leads anywhere, so the signal is an address, and revoking it is the order to stop.

const POLL_MILLISECONDS = 150;

export class StopSignal {
  constructor() {
    this.renew();
  }

  renew() {
    this.address = URL.createObjectURL(new Blob(["go on"]));
  }

  /** Stop the jobs that were given the address until now. */
  raise() {
    URL.revokeObjectURL(this.address);
    this.renew();
  }
}

/** For the worker: a function that says whether to stop. A short job never has to look. */
export function watchSignal(address) {
  let [due, raised] = [performance.now() + POLL_MILLISECONDS, false];
  return () => {
    if (raised || performance.now() < due) return raised;
    raised = !leadsAnywhere(address);
    due = performance.now() + POLL_MILLISECONDS;
    return raised;
  };
}

function leadsAnywhere(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
