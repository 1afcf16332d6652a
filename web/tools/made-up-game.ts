/** Writes a module and a log as Vassal's editor and Vassal would, for the tests and the benchmark. */

import { strToU8, type Zippable, zipSync } from "fflate";

export const MAP = "Main";
const ESCAPE = "\x1b";

export interface MadeUpPiece {
  name: string;
  image: string;
  at: [number, number];
}

const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const metadata = (name: string): Uint8Array =>
  strToU8(`<data><name>${escaped(name)}</name><version>1.0.0</version></data>`);
const definition = ({ name, image }: MadeUpPiece): string => `piece;;;${image};${name.replace(/[/;]/g, "\\$&")}`;

/** A module with one map, whose board is the image `board`, and with these pieces in its palette. */
export function madeUpModule(
  name: string,
  board: string,
  pieces: MadeUpPiece[],
  images: Record<string, Uint8Array>,
): Uint8Array {
  const slots = pieces.map(
    (it, gpid) =>
      `<VASSAL.build.widget.PieceSlot entryName="${escaped(it.name)}" gpid="${String(gpid)}">` +
      `+/null/${escaped(definition(it))}/null;0;0;${String(gpid)}</VASSAL.build.widget.PieceSlot>`,
  );
  const buildFile = `<VASSAL.build.GameModule name="${escaped(name)}" version="1.0.0" VassalVersion="3.6.0">
    <VASSAL.build.module.GlobalOptions chatterHTMLSupport="Always"/>
    <VASSAL.build.module.Map mapName="${MAP}"><VASSAL.build.module.map.BoardPicker>
      <VASSAL.build.module.map.boardPicker.Board name="Board" image="${board}">
        <VASSAL.build.module.map.boardPicker.board.HexGrid dx="86" dy="100" x0="50" y0="50">
          <VASSAL.build.module.map.boardPicker.board.mapgrid.HexGridNumbering/>
        </VASSAL.build.module.map.boardPicker.board.HexGrid>
      </VASSAL.build.module.map.boardPicker.Board>
    </VASSAL.build.module.map.BoardPicker></VASSAL.build.module.Map>
    <VASSAL.build.module.PieceWindow name="Pieces">${slots.join("")}</VASSAL.build.module.PieceWindow>
  </VASSAL.build.GameModule>`;
  const files: Zippable = { "buildFile.xml": strToU8(buildFile), moduledata: metadata(name) };
  for (const [image, bytes] of Object.entries(images)) files[`images/${image}`] = [bytes, { level: 0 }];
  return zipSync(files);
}

/** The commands of a step that moves the piece with this index. */
export function move(piece: number, [fromX, fromY]: [number, number], [x, y]: [number, number]): string {
  return ["M", piece, MAP, x, y, "null", MAP, fromX, fromY, "null", "secret"].join("/");
}

/** A log that starts with the pieces in place. Each step is a list of commands. */
export function madeUpLog(module: string, pieces: MadeUpPiece[], steps: string[][]): Uint8Array {
  const start = pieces.map((it, id) => `+/${String(id)}/${definition(it)}/${[MAP, ...it.at, id].join(";")}`);
  const logged = steps.map((commands) => `LOG\t${commands.join(`\\${ESCAPE}`)}`);
  const commands = ["begin_save", "PLAYER\tsecret\tAna\tRed", ...start, "end_save", ...logged];
  return zipSync({ savedGame: strToU8(commands.join(ESCAPE)), moduledata: metadata(module) });
}
