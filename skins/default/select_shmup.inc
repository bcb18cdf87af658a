// The shmup's side of song select: a stage's bests and ratings, tours, and its options.
#INCLUDE "stages.inc"

$stage_levels = ["EASY", "STANDARD", "HYPER"]
$stage_colors = [$green, $blue, #ffa53d]

component game_tab($words, $is_on, $color) {
    rect <$is_on> {w: 84, h: 24, radius: 12, color: $color}
    text($words) {x: 42, y: 6, w: 72, h: 12, ax: center, weight: bold, color: $is_on ? $background : hover ? $text : $faint}
}
component game_switch() {
    rect {w: 174, h: 30, radius: 15, color: $panel, border: 1, border_color: $edge}
    game_tab("RHYTHM", !flying, $accent) {x: 3, y: 3}
    game_tab("SHMUP", flying, $violet) {x: 87, y: 3}
    hint(switch_key, "") <switch_key> {x: 182, y: 4}
}
component stage_record($name, $value, $is_set, $w) {
    caption($name, $faint)
    text($is_set ? $value : "–") {y: 18, w: $w, h: 20, weight: 600, color: $is_set ? $text : $faint}
}
component stage_bests($h) {
    panel(344, $h, "YOUR BEST")
    text($stage_levels[stage_difficulty]) {x: 328, y: 16, h: 12, ax: right, weight: 600, color: $stage_colors[stage_difficulty]}
    rect {x: 16, y: 42, w: 8, h: 30, radius: 3, color: lamp ? $lamp_colors[lamp] : #ffffff18}
    text[display]($stage_lamp_names[lamp]) {x: 34, y: 46, w: 200, h: 22, color: $lamp_colors[lamp]}
    text[display]($rank_names[best_dj_level]) <has_best> {x: 328, y: 40, h: 32, ax: right, color: $rank_colors[best_dj_level]}
    stage_record("SCORE", "{stage_best_score:,}", stage_best_score >= 0, 112) {x: 16, y: 100}
    stage_record("FEWEST HITS", "{stage_fewest_hits}", stage_fewest_hits >= 0, 96) {x: 140, y: 100}
    stage_record("RUNS", "{plays}", plays, 64) {x: 264, y: 100}
}
// Each difficulty's lamp, rating and grade.
component stage_ladder($h) {
    panel(344, $h, course ? "HARDEST STAGE" : "RATING")
    for $name in $stage_levels {
        $color = $stage_colors[$index]
        $rating = stage_rating[$index]
        $is_chosen = stage_difficulty == $index
        group {
            x: 8, y: 38 + 41 * $index, a: $is_chosen ? 255 : 150,
            rect <$is_chosen> {w: 328, h: 38, radius: 7, color: alpha($color, 30), border: 1, border_color: alpha($color, 150)}
            rect {x: 8, y: 8, w: 6, h: 22, radius: 3, color: stage_lamp[$index] ? $lamp_colors[stage_lamp[$index]] : #ffffff18}
            text($name) {x: 24, y: 13, w: 80, h: 12, weight: bold, color: $color}
            for $step in 1..12 {
                rect {x: 104 + 9 * $step, y: 23 - $step, w: 6, h: 5 + $step, radius: 1,
                    color: $rating >= $step ? $rating_colors[$rating] : #ffffff1c}
            }
            rating($rating, stage_estimate[$index], 20) <$rating> {x: 248, y: 9}
            text[display]($rank_names[max(stage_grade[$index], 0)]) <stage_grade[$index] >= 0> {
                x: 320, y: 11, w: 44, h: 16, ax: right, color: $rank_colors[max(stage_grade[$index], 0)]}
        }
    }
}
component tours_details() {
    panel(696, 236)
    for $name, $words in [
        ["ONE SHIP", "A tour is three to five songs in a row. The damage that you take stays with you."],
        ["THE DAILY TOUR", "Each day draws new songs from your library, from gentle to fierce."],
        ["YOUR OWN", "Choose Add to tour on each song, and then save it under More."],
    ] {
        caption($name, $violet) {x: 24, y: 28 + 66 * $index}
        text($words) {x: 24, y: 49 + 66 * $index, w: 648, h: 15, overflow: shrink, color: #c3cbe0}
    }
}

// ---- Beside the options ----

// The keys that change it while Start is held, and its name.
component option_heading($words, $first_key, $last_key) {
    caption($words) {y: 5}
    text("While Start is held") {x: 620 - 30 * ($last_key - $first_key + 1), y: 5, h: 12, ax: right, color: $faint}
    for $key in $first_key..$last_key { hint(key_name[$key], "") {x: 608 - 30 * ($last_key - $key)} }
}
component option_tile($h, $is_chosen, $color) {
    rect {w: 202, h: $h, radius: 10, color: $is_chosen ? alpha($color, 40) : #ffffff08, border: $is_chosen ? 2 : 1,
        border_color: $is_chosen ? $color : $edge}
}
component hangar_card() {
    rect {w: 696, h: 576, radius: 16, color: #171c2e, color2: #0e111c, border: 1, border_color: #ffffff20}
    option_heading("DIFFICULTY", 1, 2) {x: 32, y: 28}
    for $name in $stage_levels {
        $color = $stage_colors[$index]
        group {
            x: 32 + 215 * $index, y: 62, a: stage_difficulty == $index ? 255 : 150,
            option_tile(76, stage_difficulty == $index, $color)
            text[display]($name) {x: 16, y: 28, w: flown ? 124 : 170, h: 20, color: $color}
            rating(stage_rating[$index], stage_estimate[$index], 28) <flown, stage_rating[$index]> {x: 168, y: 24}
        }
    }
    option_heading("SHIP", 3, 3) {x: 32, y: 170}
    for $name, $color, $width, $words in [
        ["Chord", $accent, 1, "A wide spread, and a lance when focused."],
        ["Echo", $green, 0.72, "Shots that aim themselves. A wide strike, but frail."],
        ["Forte", #ffa53d, 1.3, "A heavy gun and armour. A short strike that pays more."],
    ] {
        group {
            x: 32 + 215 * $index, y: 204, a: stage_ship == $index ? 255 : 150,
            option_tile(236, stage_ship == $index, $color)
            circle <stage_ship == $index> {x: 101, y: 66, w: 150, color: alpha($color, 70), color2: alpha($color, 0), gradient: radial}
            image[ship] {x: 101, y: 66, w: 64 * $width, h: 64, ax: center, ay: center, color: $color}
            text[display]($name) {x: 101, y: 124, w: 170, h: 24, ax: center, color: $text}
            text($words) {x: 16, y: 164, w: 172, h: 14, overflow: wrap, color: $label}
        }
    }
    option_heading("NO FAIL", 4, 4) {x: 32, y: 472}
    text(course ? "A tour is always flown without it." : stage_no_fail ? "On: the ship flies on with no health, and sets no best." : "Off: the run ends with the ship's health.") {
        x: 32, y: 510, w: 632, h: 16, weight: 600, overflow: shrink, color: stage_no_fail && !course ? $amber : #c3cbe0}
}
