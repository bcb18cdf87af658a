// What the shmup screen and its result share.
$level = hyper_stage ? "HYPER" : easy_stage ? "EASY" : "STANDARD"
$level_color = hyper_stage ? #ffa53d : easy_stage ? $green : $blue
$gold = #ffc83d
$judged = pgreat + great + good + missed
// The ship got to the end alive, with work left undone.
$fell_short = finished && goals_met < goals
$rating_color = rating < 5 ? $green : rating < 9 ? $amber : $red

// Twelve rising bars and the number. It is 16 high, and reaches 116 to the left of its x.
component rating_meter() {
    group <rating> {
        for $step in 1..12 {
            rect {x: -123 + 7 * $step, y: 12 - $step, w: 5, h: 4 + $step, radius: 1,
                color: rating >= $step ? $rating_color : #ffffff1c}
        }
        text[display]("{rating}") {y: -1, h: 18, ax: right, color: $rating_color}
    }
}
