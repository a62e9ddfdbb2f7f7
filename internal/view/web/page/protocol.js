// The messages that package web sends. Its Go types say what each field means.

/**
 * @typedef {{matchInfo?: MatchInfo, panel?: Panel, notice?: string, frame: Frame}} Message
 *
 * @typedef {object} MatchInfo
 * @property {string} title
 * @property {string} game
 * @property {import("../assets/scene.js").Scene} scene
 * @property {import("../assets/key.js").Layers} layers
 * @property {Heading[]} variants
 * @property {number} you
 * @property {string} yourName
 * @property {boolean} steers
 * @property {boolean} acts
 * @property {boolean} aims
 * @property {number} chartSeconds
 * @typedef {{name: string, differs: string, color: string, far: string, bug: string, rollsBack: boolean}} Heading
 *
 * @typedef {{settings: Record<string, string>, controls: Control[], canUndo: boolean, canRedo: boolean, serial: number, notes: string[] | null}} Panel
 * @typedef {object} Control
 * @property {string} key
 * @property {string} label
 * @property {string[]} [options]
 * @property {string} unit
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {boolean} auto
 * @property {boolean} rare
 * @property {boolean} live
 * @property {boolean} mixed
 * @property {string[]} values
 * @property {number | null} position
 * @property {string} idle
 * @property {string} about
 * @property {string} reach
 * @property {Record<string, {about: string, idle: string}>} [choices]
 *
 * @typedef {{views: View[], person: boolean, outage: boolean, slow: boolean, event: string}} Frame
 * @typedef {object} View
 * @property {number[] | null} drawn
 * @property {number[] | null} authority
 * @property {number[][]} [corrections]
 * @property {number[][]} [marks]
 * @property {{up?: boolean, lost?: boolean, along: number}[]} [packets]
 * @property {Figures} [figures]
 * @property {number} desync
 * @property {string} failure
 * @typedef {{curves: Record<string, (number | null)[]>, speed: number, headlines: Headline[]}} Figures
 * @typedef {{label: string, about: string, value: number | null}} Headline
 *
 * @typedef {(request: {do: string} & Record<string, unknown>) => void} Send
 */

export {};
