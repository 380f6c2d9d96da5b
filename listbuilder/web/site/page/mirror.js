// Keeps the player's folder, which Python sees in memory, the same as its copy in IndexedDB.
//
// Each stored file has a random stamp that changes whenever it is written. A tab replaces a file only if it still has
// the stamp that this tab last saw, so no tab overwrites another's work. What could not be stored stays in memory, and
// is tried again after the next request. Players' lists depend on this layout, so it must stay readable.

const DATABASE = "listbuilder";
const STORES = ["stamps", "contents"]; // These hold { path, stamp, modified }, and the bytes, both by path.

const newStamp = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Mirror {
  #known = new Map(); // For each path, this has the stamp and the signature of when the two copies last agreed.
  #database = null;
  #trouble = null;

  /** `ignored` are folders whose files come with the site. */
  constructor(FS, folder, ignored) {
    Object.assign(this, { FS, folder, ignored });
    FS.mkdirTree(folder);
  }

  /** Takes what other tabs have stored, and returns the paths that it changed. */
  async pull() {
    const changed = [];
    this.#trouble = null;
    await this.#transact("readonly", async (stamps, contents) => {
      const stored = new Map((await result(stamps.getAll())).map((record) => [record.path, record]));
      for (const path of new Set([...stored.keys(), ...this.#known.keys()])) {
        const record = stored.get(path);
        if (record?.stamp === this.#known.get(path)?.stamp || this.#isIgnored(path) || this.#isEdited(path)) continue;
        if (record) {
          this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          this.FS.writeFile(path, await result(contents.get(path)), { canOwn: true });
          this.FS.utime(path, record.modified, record.modified);
        } else {
          this.FS.unlink(path);
        }
        this.#agree(path, record?.stamp);
        changed.push(path);
      }
    });
    return changed;
  }

  /** Stores what has changed here. `trouble` is the id of the words for what went wrong, if anything did. */
  async push() {
    const edited = this.#edited();
    // A catalog is stored whole or not at all, and one that is too large must not hold back the lists.
    const isCatalog = (path) => path.includes("catalogs/");
    for (const paths of [edited.filter((path) => !isCatalog(path)), edited.filter(isCatalog)]) {
      if (paths.length) await this.#store(paths);
    }
    const isUnsaved = edited.some((path) => this.#isEdited(path));
    return { trouble: this.#trouble, isUnsaved, hasStored: edited.length > 0 && !isUnsaved };
  }

  async #store(paths) {
    const afterwards = [];
    const isStored = await this.#transact("readwrite", async (stamps, contents) => {
      const put = (path, from) => {
        const stamp = newStamp();
        stamps.put({ path, stamp, modified: this.FS.stat(from).mtime.getTime() }, path);
        contents.put(this.FS.readFile(from), path);
        return stamp;
      };
      for (const path of paths) {
        const exists = this.#signature(path) !== undefined;
        if ((await result(stamps.get(path)))?.stamp !== this.#known.get(path)?.stamp) {
          // The other tab's file keeps the name, and a list of this tab's becomes a copy. The next pull brings both.
          const isList = exists && path.startsWith(`${this.folder}/lists/`);
          if (isList) put(path.replace(/\.\w+$/, `-${newStamp().slice(0, 6)}$&`), path);
          afterwards.push(() => {
            if (exists) this.FS.unlink(path);
            this.#agree(path, undefined);
            this.#trouble = isList ? "both-kept" : "changed-elsewhere";
          });
        } else if (exists) {
          const stamp = put(path, path);
          afterwards.push(() => this.#agree(path, stamp));
        } else {
          stamps.delete(path);
          contents.delete(path);
          afterwards.push(() => this.#agree(path, undefined));
        }
      }
    });
    if (isStored) afterwards.forEach((step) => step());
  }

  /** Runs `work` in one transaction, and tells whether that succeeded. */
  async #transact(mode, work) {
    let transaction = null;
    try {
      this.#database ??= await this.#open();
      transaction = this.#database.transaction(STORES, mode);
      const ended = new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
      await work(...STORES.map((name) => transaction.objectStore(name)));
      if (await ended) return true;
      throw transaction.error;
    } catch (error) {
      console.warn(error);
      this.#trouble = (transaction?.error ?? error)?.name === "QuotaExceededError" ? "store-full" : "store-refused";
      this.#database?.close(); // A browser may have dropped the connection, so the next try makes a new one.
      this.#database = null;
      return false;
    }
  }

  async #open() {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
    const database = await result(opening);
    database.onclose = database.onversionchange = () => (database.close(), (this.#database = null));
    return database;
  }

  #agree(path, stamp) {
    if (stamp) this.#known.set(path, { stamp, signature: this.#signature(path) });
    else this.#known.delete(path);
  }

  #edited() {
    return [...new Set([...this.#filesIn(this.folder), ...this.#known.keys()])].filter((path) => this.#isEdited(path));
  }

  #isEdited(path) {
    return this.#signature(path) !== this.#known.get(path)?.signature;
  }

  #isIgnored(path) {
    return this.ignored.some((folder) => `${path}/`.startsWith(`${folder}/`));
  }

  /** Python saves by putting a new file in the old one's place, so the inode tells even two quick saves apart. */
  #signature(path) {
    if (!this.FS.analyzePath(path).exists) return undefined;
    const { ino, mtime, size } = this.FS.stat(path);
    return `${ino} ${mtime.getTime()} ${size}`;
  }

  *#filesIn(folder) {
    for (const name of this.FS.readdir(folder)) {
      const path = `${folder}/${name}`;
      if (name === "." || name === ".." || this.#isIgnored(path)) continue;
      if (this.FS.isDir(this.FS.stat(path).mode)) yield* this.#filesIn(path);
      else yield path;
    }
  }
}
