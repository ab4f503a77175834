// Documents in the browser's IndexedDB, and their copy in worker/mirror.py.
// An entry is { name, data, revision }. The database's revision goes up at each write, so a tab
// can tell cheaply what the others have changed.

const [NAME, VERSION] = ["tesela", 1];

export class Database {
  /** `refresh(names, newer)` is given every name, and the entries changed since its last call. */
  constructor(refresh) {
    Object.assign(this, { refresh, revision: 0, opened: null });
  }

  async read() {
    await this.catchUp(await this.begin("readonly"));
  }

  /** No other tab writes between the catching up and the end. `changes()` gives [name, data]. */
  async write(changes) {
    const transaction = await this.begin("readwrite");
    await this.catchUp(transaction);
    const made = changes();
    if (!made.length) return;
    const [entries, revision] = [transaction.objectStore("entries"), this.revision + 1];
    transaction.objectStore("counters").put(revision, "revision");
    for (const [name, data] of made) {
      if (data) entries.put({ name, data, revision });
      else entries.delete(name);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.revision = revision;
  }

  async begin(mode) {
    this.opened ??= await this.open();
    return this.opened.transaction(["entries", "counters"], mode);
  }

  async open() {
    const opening = indexedDB.open(NAME, VERSION);
    opening.onupgradeneeded = () => {
      const entries = opening.result.createObjectStore("entries", { keyPath: "name" });
      entries.createIndex("revision", "revision");
      opening.result.createObjectStore("counters");
    };
    const database = await resultOf(opening);
    // The user has cleared the site's data, or a newer Tesela wants the database.
    database.onclose = database.onversionchange = () => {
      database.close();
      Object.assign(this, { opened: null, revision: -1 });
    };
    return database;
  }

  async catchUp(transaction) {
    const revision = (await resultOf(transaction.objectStore("counters").get("revision"))) ?? 0;
    if (revision === this.revision) return;
    const entries = transaction.objectStore("entries");
    const newer = entries.index("revision").getAll(IDBKeyRange.lowerBound(this.revision, true));
    this.refresh(...(await Promise.all([entries.getAllKeys(), newer].map(resultOf))));
    this.revision = revision;
  }
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
