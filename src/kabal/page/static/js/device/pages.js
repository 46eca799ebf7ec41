/**
 * Turns an address into one of the stored pages. Not a module: the build puts it in front of both
 * the service worker and the shell, after a line that describes the site.
 */

/**
 * @typedef {object} Site
 * @property {string} version
 * @property {boolean} standalone there is no server behind it
 * @property {string[]} games
 * @property {Record<string, string[]>} languages each one's other tags
 * @property {Record<string, [bytes: number, digest: string]>} files
 */

/** @typedef {Partial<import("../common/types.js").Options> & {game?: string}} Profile */

/** @type {Site} */
const SITE = /** @type {any} */ (self).KABAL;

/**
 * What the application worker last noted of the player. It is missing unless the device is the host.
 * @param {string} root
 * @returns {Promise<Profile | undefined>}
 */
// biome-ignore lint/correctness/noUnusedVariables: used by the scripts that follow this one
function readProfile(root) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`kabal:${root}`);
    opening.onupgradeneeded = () => opening.transaction?.abort();
    opening.onerror = (event) => reject(event.preventDefault());
    opening.onsuccess = () => {
      const reading = opening.result.transaction("notes").objectStore("notes").get("profile");
      reading.onsuccess = reading.onerror = () => resolve(reading.result);
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * @param {URL} address
 * @param {string} root
 * @param {Profile} profile
 * @returns {string | null} the page's file under the root, or null if there is no such page
 */
// biome-ignore lint/correctness/noUnusedVariables: used by the scripts that follow this one
function pageFile(address, root, profile) {
  const path = address.pathname.slice(root.length).replace(/(^|\/)(index\.html)?$/, "");
  const [first, part = "", ...rest] = path.split("/");
  const letters = (/** @type {string} */ name) => name.toLowerCase().replace(/[-_]|%20/g, "");
  const game = first
    ? SITE.games.find((each) => letters(each) === letters(first))
    : (profile.game ?? SITE.games[0]);
  /** @type {Record<string, string | undefined>} */
  const pages = {
    "": `table-${game}`,
    rules: `rules-${game}`,
    statistics: "waiting",
    review: `review-${game}`,
  };
  const fits = SITE.games.includes(game ?? "") && rest.length <= Number(part === "review");
  const isOwn = ["data", "puzzles", "lessons"].includes(path);
  const name = isOwn ? path : fits && Object.hasOwn(pages, part) && pages[part];
  return name ? storedFile(name, address, profile) : null;
}

/**
 * Lets the link choose the language, then the player, then the browser.
 * @param {string} name
 * @param {URL} address
 * @param {Profile} profile
 */
function storedFile(name, address, profile) {
  const linked = [...address.searchParams].filter(([key]) => key.toLowerCase() === "lang");
  const tags = [...linked.map(([, tag]) => tag), profile.language ?? "", ...navigator.languages];
  const ours = tags.map((tag) => {
    const plain = tag.trim().toLowerCase().split(/[-_]/)[0] ?? "";
    return Object.keys(SITE.languages).find((it) =>
      [it, ...(SITE.languages[it] ?? [])].includes(plain),
    );
  });
  return `device/${SITE.version}/pages/${ours.find(Boolean) ?? "en"}/${name}.html`;
}

/**
 * @param {string} page
 * @param {string} root
 * @param {Profile} profile
 */
// biome-ignore lint/correctness/noUnusedVariables: used by the scripts that follow this one
function filledIn(page, root, profile) {
  // Until Python has started, the profile may be that of an earlier version.
  const isLarge = profile.large_indices ?? profile.large_faces;
  const looks = [
    profile.left_handed && "left-handed",
    isLarge && "large-indices",
    (profile.four_colours ?? profile.large_faces) && "four-colour",
    profile.sounds && "sounds",
  ];
  /** @type {Record<string, string>} */
  const values = {
    ROOT: root.replaceAll("&", "&amp;"),
    THEME: profile.theme === "light" || profile.theme === "dark" ? profile.theme : "auto",
    LOOKS: looks.filter(Boolean).join(" "),
    BACK: profile.back ?? "selbu",
    SURFACE: profile.surface ?? "felt",
    FACE: isLarge ? "large" : "classic",
    HOST: SITE.standalone ? "alone" : "device",
  };
  return page.replace(
    /%(ROOT|THEME|LOOKS|BACK|SURFACE|FACE|HOST)%/g,
    (_all, token) => values[token] ?? "",
  );
}
