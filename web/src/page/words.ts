/** The page's own words. Those of the viewer come from Liege, with the game. */

const en = {
  title: "Liege: open any Vassal game",
  heading: "Open any Vassal game",
  lead: "See what your opponent did, step through it on the map, and check it against the rules.",
  dropHere: "Drop a module and your saves or logs here",
  chooseFiles: "Choose files",
  chooseFolder: "Choose a folder",
  sample: "Try a sample game",
  privacy: "No file leaves your browser, and the page works offline.",
  playerTitle: "A log, with its module",
  playerText: "A digest of what happened since your last turn, a replay, and the rules that were broken.",
  maintainerTitle: "A module alone",
  maintainerText:
    "The faults that Vassal does not report, and a gallery of its pieces. With an older game, the upgraded save.",
  designerTitle: "A Liege source folder",
  designerText: "Checked and built here, with the module to download.",
  home: "Liege: back to the start",
  open: "Open",
  files: "Files",
  addFiles: "Add files",
  remove: (name: string) => `Remove ${name}`,
  view: "Whose view",
  onlooker: "Onlooker",
  everything: "All secrets",
  askSide: (side: string) => `See the game as ${side}?`,
  warnSide: (side: string) =>
    `This shows the hidden pieces, cards and orders of ${side}. Go on only if you play that side.`,
  askEverything: "Show every secret?",
  warnEverything: "This shows what every side has hidden. Go on only if the game is over, or you are its referee.",
  reveal: "Show them",
  cancel: "Cancel",
  close: "Close",
  otherLanguage: "ES",
  language: "En español",
  theme: "Switch between light and dark",
  remembered: (module: string) => `${module} is remembered, so its logs are all you need.`,
  showModule: "Show it",
  forget: "Forget it",
  reading: "Reading the files…",
  judging: "Replaying and checking…",
  building: "Building the module…",
  upgrading: "Upgrading the game…",
  built: "The module is built.",
  builtWithLock:
    "The module is built. Put the new `ids.lock` in your folder, so that running games survive your next version.",
  download: (name: string) => `Download ${name}`,
  canUpgrade: (version: string) => `This game can be carried over to version ${version} of the module.`,
  upgrade: "Upgrade it",
  upgraded: "What the upgrade changes",
  nothingDropped: "There was no file in that.",
  nothingOfUse: (name: string) => `\`${name}\` holds no Vassal module, save or log, and no \`module.toml\`.`,
  unknownFile: (name: string) => `\`${name}\` is not a Vassal module (.vmod), save (.vsav) or log (.vlog).`,
  severalFolders: (one: string, other: string) =>
    `There are several module folders, such as \`${one}\` and \`${other}\`. Drop just one.`,
  tooLarge: (name: string, size: number, limit: number) =>
    `That is ${String(size)} MB, and the page opens at most ${String(limit)} MB at once. The largest file is \`${name}\`.`,
  changedOnDisk: "A file has been moved or changed since it was chosen. Drop it again.",
  partMissing: (name: string) =>
    `A part of this page, \`${name}\`, could not be loaded. Check your connection, or keep the page's files together.`,
  crashed: (why: string) =>
    `The browser could not finish with these files. They may need more memory than it has (${why}).`,
};

const es: typeof en = {
  title: "Liege: abre cualquier partida de Vassal",
  heading: "Abre cualquier partida de Vassal",
  lead: "Mira qué ha hecho tu rival, recórrelo sobre el mapa y compruébalo con las reglas.",
  dropHere: "Suelta aquí un módulo y tus partidas o registros",
  chooseFiles: "Elegir archivos",
  chooseFolder: "Elegir una carpeta",
  sample: "Probar con una partida de ejemplo",
  privacy: "Ningún archivo sale de tu navegador, y la página funciona sin conexión.",
  playerTitle: "Un registro, con su módulo",
  playerText: "Un resumen de lo ocurrido desde tu último turno, la repetición y las reglas que se han roto.",
  maintainerTitle: "Solo un módulo",
  maintainerText:
    "Los fallos de los que Vassal no avisa y una galería de sus fichas. Con una partida anterior, la partida actualizada.",
  designerTitle: "Una carpeta fuente de Liege",
  designerText: "Se comprueba y se crea aquí, y descargas el módulo.",
  home: "Liege: volver al inicio",
  open: "Abrir",
  files: "Archivos",
  addFiles: "Añadir archivos",
  remove: (name) => `Quitar ${name}`,
  view: "Punto de vista",
  onlooker: "Espectador",
  everything: "Todos los secretos",
  askSide: (side) => `¿Ver la partida como ${side}?`,
  warnSide: (side) =>
    `Se mostrarán las fichas, cartas y órdenes ocultas de ${side}. Sigue solo si juegas con ese bando.`,
  askEverything: "¿Mostrar todos los secretos?",
  warnEverything: "Se mostrará lo que ha ocultado cada bando. Sigue solo si la partida ha terminado o eres su árbitro.",
  reveal: "Mostrarlos",
  cancel: "Cancelar",
  close: "Cerrar",
  otherLanguage: "EN",
  language: "In English",
  theme: "Cambiar entre claro y oscuro",
  remembered: (module) => `Se recuerda ${module}, así que basta con sus registros.`,
  showModule: "Verlo",
  forget: "Olvidarlo",
  reading: "Leyendo los archivos…",
  judging: "Repitiendo y comprobando…",
  building: "Creando el módulo…",
  upgrading: "Actualizando la partida…",
  built: "El módulo está creado.",
  builtWithLock:
    "El módulo está creado. Pon el nuevo `ids.lock` en tu carpeta, para que las partidas en curso sobrevivan a tu próxima versión.",
  download: (name) => `Descargar ${name}`,
  canUpgrade: (version) => `Esta partida se puede pasar a la versión ${version} del módulo.`,
  upgrade: "Actualizarla",
  upgraded: "Qué cambia al actualizar",
  nothingDropped: "Ahí no había ningún archivo.",
  nothingOfUse: (name) =>
    `\`${name}\` no contiene ningún módulo, partida ni registro de Vassal, ni un \`module.toml\`.`,
  unknownFile: (name) => `\`${name}\` no es un módulo (.vmod), una partida (.vsav) ni un registro (.vlog) de Vassal.`,
  severalFolders: (one, other) => `Hay varias carpetas de módulo, como \`${one}\` y \`${other}\`. Suelta solo una.`,
  tooLarge: (name, size, limit) =>
    `Son ${String(size)} MB, y la página abre como mucho ${String(limit)} MB de una vez. El archivo más grande es \`${name}\`.`,
  changedOnDisk: "Un archivo se ha movido o ha cambiado desde que lo elegiste. Vuelve a soltarlo.",
  partMissing: (name) =>
    `No se ha podido cargar una parte de esta página, \`${name}\`. Revisa la conexión, o mantén juntos los archivos de la página.`,
  crashed: (why) =>
    `El navegador no ha podido terminar con estos archivos. Quizá necesiten más memoria de la que tiene (${why}).`,
};

export type Language = "en" | "es";

export function language(): Language {
  return document.documentElement.lang === "es" ? "es" : "en";
}

export function words(): typeof en {
  return language() === "es" ? es : en;
}

/** Puts the page into a language. An element names its text in `data-say`, and its label in `data-name`. */
export function speak(lang: Language): void {
  document.documentElement.lang = lang;
  const all: Record<string, unknown> = words();
  for (const it of document.querySelectorAll<HTMLElement>("[data-say]"))
    it.textContent = String(all[it.dataset.say ?? ""]);
  for (const it of document.querySelectorAll<HTMLElement>("[data-name]"))
    it.title = it.ariaLabel = String(all[it.dataset.name ?? ""]);
  document.title = words().title;
}
