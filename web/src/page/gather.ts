/** Lists the files of a drop or of a file dialogue, at any depth. */

import type { Dropped } from "./items";

type Handle = FileSystemDirectoryHandle | FileSystemFileHandle;
type WithHandle = DataTransferItem & { getAsFileSystemHandle?: () => Promise<Handle | null> };

/** Whether a file or a folder is a program's own, and no part of a game. */
export function isClutter(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

export function chosenFiles(files: FileList | null): Dropped[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** It must be called during the drop, after which the browser withdraws the list. */
export async function droppedFiles({ items }: DataTransfer): Promise<Dropped[]> {
  const found = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) {
      // Chromium cannot list an entry for a page that is opened from disk, and the others have no handles.
      const handle = await (item as WithHandle).getAsFileSystemHandle?.();
      return handle ? filesInHandle(handle, handle.name) : filesInEntry(entry);
    }
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesInHandle(handle: Handle, path: string): Promise<Dropped[]> {
  if (handle.kind === "file") return [{ path, file: await handle.getFile() }];
  const files: Dropped[] = [];
  for await (const child of handle.values()) {
    if (!isClutter(child.name)) files.push(...(await filesInHandle(child, `${path}/${child.name}`)));
  }
  return files;
}

async function filesInEntry(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, files]: [FileSystemDirectoryReader, Dropped[][]] = [
    (entry as FileSystemDirectoryEntry).createReader(),
    [],
  ];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.filter((it) => !isClutter(it.name)).map(filesInEntry))));
  }
}
