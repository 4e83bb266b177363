// Where a phone keeps its secrets. It is IndexedDB because only its transactions hold across tabs.

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

export class NoStorage extends Error {}

// Opened afresh each time, since a phone that has slept may have lost its connection.
const openDatabase = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("sealed");
    opening.onupgradeneeded = () => opening.result.createObjectStore("games").createIndex("used", "used");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

function forgetOldGames(games) {
  const old = games.index("used").getAllKeys(IDBKeyRange.upperBound(Date.now() - KEEP_MS));
  old.onsuccess = () => old.result.forEach((name) => games.delete(name));
}

const rewrite = (database, name, change) =>
  new Promise((resolve, reject) => {
    const transaction = database.transaction("games", "readwrite", { durability: "strict" });
    const games = transaction.objectStore("games");
    const reading = games.get(name);
    reading.onsuccess = () => {
      const record = change(reading.result?.record);
      if (!reading.result) forgetOldGames(games);
      if (record !== reading.result?.record) games.put({ record, used: Date.now() }, name);
      transaction.oncomplete = () => resolve(record);
    };
    transaction.onabort = () => reject(transaction.error);
  });

/** Replace the record under `name` by `change(record)`, in one step, and return it once it is on disk. */
export async function update(name, change) {
  let database;
  try {
    database = await openDatabase();
    return await rewrite(database, name, change);
  } catch (cause) {
    throw new NoStorage("The browser refused storage.", { cause });
  } finally {
    database?.close();
  }
}
