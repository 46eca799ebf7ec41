/** The shapes that the server sends. */

/**
 * @typedef {object} PileView
 * @property {string} name
 * @property {number[]} cards Ids from bottom to top. An id says nothing of rank or suit.
 * @property {string[]} faces The faces of the last cards; those before them are face down.
 * @property {number} liftable
 * @property {string} takes
 *
 * @typedef {{targets: string[], tap: string | null}} CardMoves
 * @typedef {{open: boolean, targets: string[], refills: boolean}} StockView
 *
 * @typedef {object} TableView
 * @property {PileView[]} piles
 * @property {Record<number, CardMoves>} moves
 * @property {StockView} stock
 * @property {[number, number]} longest_column
 * @property {boolean} dims_locked
 *
 * @typedef {object} GameView
 * @property {TableView} table
 * @property {"playing" | "finishable" | "stuck" | "won"} status
 * @property {number} step
 * @property {number} steps
 * @property {number} move_count
 * @property {number | null} way_out In a dead end, the step to go back to.
 *
 * @typedef {object} ScoreView
 * @property {number} points
 * @property {number} time_penalty
 * @property {number} time_bonus
 * @property {number} penalty_points
 * @property {number} penalty_seconds
 *
 * @typedef {object} Options
 * @property {"winnable" | "easy" | "medium" | "hard" | "any"} deals
 * @property {boolean} live_light
 * @property {"timed" | "standard"} scoring
 * @property {boolean} show_clock
 * @property {boolean} send_safe_cards
 * @property {boolean} left_handed
 * @property {boolean} large_faces
 * @property {boolean} sounds
 * @property {"auto" | "light" | "dark"} theme
 * @property {"auto" | "nb" | "en"} language
 *
 * @typedef {object} State
 * @property {string} id
 * @property {number} revision
 * @property {number | null} number
 * @property {"easy" | "medium" | "hard" | null} grade Only a deal that is proven winnable has one.
 * @property {string | null} day The date, for a deal of the day.
 * @property {Record<string, number>} settings
 * @property {GameView} view
 * @property {ScoreView} score
 * @property {Options["scoring"]} scoring A link may have chosen it for this game alone.
 * @property {boolean} helped
 * @property {number} elapsed_ms
 * @property {Options} options
 *
 * @typedef {object} Reply
 * @property {State} state
 * @property {TableView | null} previous
 * @property {boolean} stale
 * @property {string | null} set_aside
 * @property {string[]} messages
 *
 * @typedef {{action: "move", move: string}
 *   | {action: "tap", card: number | null, source?: string}
 *   | {action: "drop", card: number | null, piles: string[], source?: string}
 *   | {action: "jump", step: number}
 *   | {action: "undo" | "redo" | "finish"}} Command
 *
 * @typedef {object} Batch
 * @property {string} id
 * @property {string} game_id
 * @property {number} revision
 * @property {number} elapsed_ms
 * @property {Command[]} commands
 */

/**
 * @typedef {object} Arrow A move. A draw has neither card nor target.
 * @property {string} move
 * @property {string} source
 * @property {number | null} card
 * @property {string | null} target
 *
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 * @typedef {{step: number | null, moves_ago: number, never_winnable: boolean}} WayBack
 * @typedef {{table: TableView, move_count: number, played: Arrow | null}} Step
 *
 * @typedef {object} Review
 * @property {number} progress
 * @property {Record<number, number>} chances
 * @property {"won" | "still winnable" | "never winnable" | "lost" | "unknown" | null} ending
 * @property {number | null} last_winnable
 * @property {number | null} first_lost
 * @property {Arrow | null} saving_move
 * @property {"mistake" | "bad luck" | "unclear" | null} blame
 */

export {};
