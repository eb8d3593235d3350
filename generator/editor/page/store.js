// What the page shows. The table itself lives in the server; `state` is its last account of it, for this view.

/** @type {{state: import("./routes").Routes["state"]["reply"] | null, [key: string]: any}} */
export const store = {
  state: null,
  view: "public",
  selected: null, // the id of a piece, or of a part such as a room
  details: null, // of the selected piece
  preview: null, // what the move that is under way would come to
  inHand: null, // the measurements of a piece whose step is not yet confirmed
  rings: true, // whether the range rings are drawn
  shown: null, // what is pointed out on the map: {key, pieces, marks}
  locked: new Set(), // of the pieces that this view shows
  gone: false, // the server does not answer, so nothing is checked
};

const watchers = [];

export function watch(keys, watcher) {
  watchers.push([keys, watcher]);
}

export function update(changes) {
  Object.assign(store, changes);
  for (const [keys, watcher] of watchers) {
    if (keys.some((key) => key in changes)) watcher();
  }
}

export const table = () => store.state?.table ?? null;
export const pickable = () => (table() ? [...table().pieces, ...table().parts] : []);
export const pieceCalled = (id) => pickable().find((piece) => piece.id === id) ?? null;

/** While a piece is dragged, that of the table as it would be. */
export const judgement = () => store.preview ?? table();

export function select(id) {
  if (id !== store.selected) update({ selected: id, details: null });
}

/** `select` and `changed` come with the answer to a change. A `tableKey` that differs means another table. */
export function adopt(state) {
  const ids = new Set(state.table ? [...state.table.pieces, ...state.table.parts].map((piece) => piece.id) : []);
  const same = state.tableKey === store.state?.tableKey;
  const selected = state.select ?? (same && ids.has(store.selected) ? store.selected : null);
  update({
    state,
    selected,
    view: state.table?.view ?? "public",
    details: selected === store.selected && state.table?.view === table()?.view ? store.details : null,
    preview: null,
    shown: state.changed?.length ? { key: "changed", pieces: state.changed } : null,
    locked: new Set(state.locked),
    ...(same ? {} : { anotherTable: true }),
    ...(same && state.table?.view === table()?.view ? {} : { anotherView: true }),
  });
}
