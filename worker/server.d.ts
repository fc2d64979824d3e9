// The part of the generated glue that entry.js uses.

export type Handlers = Record<"fetch" | "alarm" | `webSocket${"Message" | "Close" | "Error"}`, (...event: unknown[]) => Promise<unknown>>;
export type ObjectClass = new (state: unknown, env: unknown) => Handlers;

export const Club: ObjectClass, Gate: ObjectClass, Handover: ObjectClass, Inbox: ObjectClass, Keys: ObjectClass, Lobby: ObjectClass, Room: ObjectClass;
export function fetch(request: Request, env: unknown, context: unknown): Promise<Response>;
export function __worker_init_state(): { instanceId: number };
