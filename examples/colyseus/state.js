// The room's state. Colyseus sends each client what has changed in it, 20 times a second.
import { schema } from "@colyseus/schema";

// The type "number" would send 32-bit floats, and the clients' predictions would differ from the server's places.
export const Avatar = schema({ x: "float64", y: "float64", input: "uint32" });

export const State = schema({ time: "float64", avatars: { map: Avatar } });

/** @typedef {InstanceType<typeof State>} ArenaState */
