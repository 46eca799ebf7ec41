/** Written by `python -m tools.page_types` from the Python types. Do not edit. */

/**
 * @typedef {object} Reply
 * @property {State} state
 * @property {TableView | null} previous
 * @property {boolean} stale
 * @property {string | null} set_aside
 * @property {Array<string>} messages
 * @property {Challenge | null} challenge
 */

/**
 * @typedef {object} Step
 * @property {TableView} table
 * @property {number} move_count
 * @property {Arrow | null} played
 */

/**
 * @typedef {object} Hint
 * @property {Arrow | null} arrow
 * @property {string | null} why
 * @property {boolean} sees_all
 * @property {Array<PlanStep>} steps
 * @property {string | null} caution
 * @property {TipLink | null} tip
 */

/**
 * @typedef {object} Outlook
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {Array<Arrow>} solution
 * @property {Array<Stretch>} stretches
 */

/**
 * @typedef {object} WayBack
 * @property {number | null} step
 * @property {number} moves_ago
 * @property {boolean} never_winnable
 */

/**
 * @typedef {object} Review
 * @property {number} progress
 * @property {Record<number, number>} chances
 * @property {"won" | "still winnable" | "never winnable" | "lost" | "unknown" | null} ending
 * @property {number | null} last_winnable
 * @property {number | null} first_lost
 * @property {Arrow | null} saving_move
 * @property {"mistake" | "bad luck" | "unclear" | null} blame
 * @property {Array<Moment>} moments
 * @property {string} way_on
 * @property {Array<Story>} stories
 * @property {boolean} no_luck
 */

/**
 * @typedef {object} VariantPlan
 * @property {Record<string, PilePlan>} piles
 * @property {Array<"solver" | "shelves" | "daily">} lacks
 */

/**
 * @typedef {object} Judgement
 * @property {"right" | "done" | "other" | "illegal"} verdict
 * @property {string} prompt
 * @property {string | null} objection
 * @property {Array<string>} played
 * @property {TableView} table
 * @property {Array<ArrowPaths>} arrows
 */

/**
 * @typedef {object} ChosenPuzzle
 * @property {Exercise} exercise
 * @property {Level} level
 */

/**
 * @typedef {object} Course
 * @property {Array<string>} keys
 * @property {number | null} unreviewed
 * @property {number} due
 * @property {string | null} next_day
 */

/**
 * @typedef {object} Answer
 * @property {Array<Stretch>} stretches
 * @property {string} remark
 * @property {Array<Sight>} sights
 */

/**
 * @typedef {object} RunningTotal
 * @property {string} game_id
 * @property {boolean} counts
 * @property {number | null} best_other_try
 * @property {number} other_deals
 */

/**
 * @typedef {object} Victory
 * @property {"first" | "first-in-variant" | "first-unaided" | "under-par" | "records" | "time" | "moves" | "score" | "par" | "daily" | "streak" | "plain"} headline
 * @property {"deal" | "game" | null} repeats
 * @property {Rival | null} seconds
 * @property {Rival | null} moves
 * @property {Rival | null} score
 * @property {number | null} under_par
 * @property {number} streak
 * @property {number} best_streak
 * @property {"easy" | "medium" | "hard" | null} next_grade
 */

/**
 * @typedef {object} Calendar
 * @property {RunOfDays} run
 * @property {string} first
 * @property {Array<string>} done
 * @property {Record<string, DailyList>} lists
 */

/**
 * @typedef {object} Origin
 * @property {Challenge | null} result
 * @property {string} path
 * @property {string} to_play
 * @property {number} fingerprint
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {number} revision
 * @property {number | null} number
 * @property {number} fingerprint
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {number | null} par
 * @property {string | null} day
 * @property {Record<string, number>} settings
 * @property {GameView} view
 * @property {"timed" | "standard" | "vegas"} scoring
 * @property {ScoreView} score
 * @property {boolean} helped
 * @property {number} elapsed_ms
 * @property {Options} options
 */

/**
 * @typedef {object} TableView
 * @property {string} variant
 * @property {Array<PileView>} piles
 * @property {Record<number, CardMoves>} moves
 * @property {StockView} stock
 * @property {[number, number]} longest_column
 * @property {boolean} dims_locked
 * @property {number} in_a_row
 */

/**
 * @typedef {object} Challenge
 * @property {number} seconds
 * @property {number} moves
 * @property {boolean} helped
 */

/**
 * @typedef {object} Arrow
 * @property {string} move
 * @property {string} source
 * @property {number | null} card
 * @property {string | null} target
 */

/**
 * @typedef {object} PlanStep
 * @property {Arrow} arrow
 * @property {number} count
 * @property {number | null} base
 */

/**
 * @typedef {object} TipLink
 * @property {string} advice
 * @property {string} anchor
 */

/**
 * @typedef {object} Stretch
 * @property {string} words
 * @property {Array<PlanStep>} steps
 */

/**
 * @typedef {object} Moment
 * @property {number} step
 * @property {"mistake" | "bad luck" | "unclear" | "good find"} verdict
 * @property {string} worse
 * @property {string} better
 * @property {number} worse_chance
 * @property {number} better_chance
 * @property {Cause} cause
 * @property {boolean} fatal
 * @property {number | null} hidden
 * @property {boolean} hinted
 */

/**
 * @typedef {object} Story
 * @property {number} step
 * @property {"mistake" | "risky" | "unclear" | "bad luck" | "good find" | "way on"} mark
 * @property {boolean} fatal
 * @property {string} title
 * @property {string} words
 * @property {string} advice
 * @property {Array<Step>} line
 * @property {number | null} own_chance
 * @property {number | null} line_chance
 */

/**
 * @typedef {object} PilePlan
 * @property {string} title
 * @property {string} key
 * @property {"hand" | "goal" | "field"} zone
 * @property {number} x
 * @property {number} y
 * @property {"none" | "down" | "sideways" | "packets" | "aside"} fan
 * @property {number} fan_size
 * @property {"nothing" | "top" | "run"} lifts
 * @property {boolean} accepts
 * @property {boolean} draws
 * @property {string} turns_to
 * @property {Array<string>} covered_by
 * @property {number} layer
 * @property {string} like
 * @property {string} pairs_to
 * @property {boolean} by_tap
 * @property {Record<string, string>} fits
 */

/**
 * @typedef {object} ArrowPaths
 * @property {string} shaft
 * @property {string} head
 */

/**
 * @typedef {object} Exercise
 * @property {"puzzle" | "lesson"} kind
 * @property {string} key
 * @property {string} game
 * @property {Array<string>} about
 * @property {string} goal
 * @property {boolean} may_draw
 * @property {number | null} wanted
 * @property {Arrow | null} mistake
 * @property {Standing} start
 */

/**
 * @typedef {object} Level
 * @property {number} rating
 * @property {number} solved
 * @property {boolean} daily_done
 */

/**
 * @typedef {object} Sight
 * @property {GameView} view
 * @property {Array<string>} stock
 */

/**
 * @typedef {object} Rival
 * @property {number} best
 * @property {"beaten" | "equalled" | "stands"} outcome
 */

/**
 * @typedef {object} RunOfDays
 * @property {string} today
 * @property {boolean} is_today_done
 * @property {number} current
 * @property {number} longest
 */

/**
 * @typedef {object} DailyList
 * @property {Record<string, number>} settings
 * @property {boolean} is_usual
 * @property {Record<string, "won" | "helped" | "playing" | "unfinished">} results
 */

/**
 * @typedef {object} GameView
 * @property {TableView} table
 * @property {"playing" | "finishable" | "stuck" | "won"} status
 * @property {number} step
 * @property {number} steps
 * @property {number} move_count
 * @property {number | null} way_out
 */

/**
 * @typedef {object} ScoreView
 * @property {number} points
 * @property {number} time_penalty
 * @property {number} time_bonus
 * @property {number} penalty_points
 * @property {number} penalty_seconds
 */

/**
 * @typedef {object} Options
 * @property {"winnable" | "easy" | "medium" | "hard" | "any"} deals
 * @property {"adaptive" | "winnable" | "easy" | "medium" | "hard" | "any"} dealing
 * @property {boolean} live_light
 * @property {"timed" | "standard"} scoring
 * @property {boolean} show_clock
 * @property {boolean} running_total
 * @property {boolean} send_safe_cards
 * @property {boolean} left_handed
 * @property {boolean} stock_below
 * @property {boolean} large_faces
 * @property {boolean} large_indices
 * @property {boolean} four_colours
 * @property {"selbu" | "rosemaling" | "dragons" | "midnight-sun" | "aurora"} back
 * @property {"felt" | "wood" | "weave" | "slate" | "night"} surface
 * @property {boolean} sounds
 * @property {"auto" | "light" | "dark"} theme
 * @property {string} language
 */

/**
 * @typedef {object} PileView
 * @property {string} name
 * @property {Array<number>} cards
 * @property {Array<string>} faces
 * @property {number} liftable
 * @property {string} takes
 */

/**
 * @typedef {object} CardMoves
 * @property {Array<string>} targets
 * @property {string | null} tap
 */

/**
 * @typedef {object} StockView
 * @property {boolean} open
 * @property {Array<string>} targets
 * @property {boolean} refills
 * @property {number | null} passes_left
 */

/**
 * @typedef {object} Cause
 * @property {"buried" | "place" | "gap" | "up" | "stock" | "drew" | "astray" | "missed" | "cell" | "partner" | "stranded" | "link"} kind
 * @property {string} needed
 * @property {string} place
 * @property {boolean} turns
 */

/**
 * @typedef {object} Standing
 * @property {Array<string>} played
 * @property {Sight} sight
 * @property {Judged} judged
 */

/**
 * @typedef {object} Judged
 * @property {"open" | "ready" | "solved" | "failed"} stage
 * @property {string} says
 */

/**
 * @typedef {object} Batch
 * @property {string} id
 * @property {string} game_id
 * @property {number} revision
 * @property {number} [elapsed_ms]
 * @property {Array<Play | Tap | Drop | Press | Jump>} commands
 */

/**
 * @typedef {object} Play
 * @property {"move"} action
 * @property {string} move
 */

/**
 * @typedef {object} Tap
 * @property {"tap"} action
 * @property {number | null} card
 * @property {string | null} [source]
 */

/**
 * @typedef {object} Drop
 * @property {"drop"} action
 * @property {number | null} card
 * @property {Array<string>} piles
 * @property {string | null} [source]
 */

/**
 * @typedef {object} Press
 * @property {"undo" | "redo" | "finish" | "send-safe"} action
 */

/**
 * @typedef {object} Jump
 * @property {"jump"} action
 * @property {number} step
 */

/** @typedef {Play | Tap | Drop | Press | Jump} Command */

/** @typedef {"winnable" | "unwinnable" | "unknown"} Verdict */

export {};
