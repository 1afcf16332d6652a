/** An error whose message is for the reader. */
export class Notice extends Error {}
