// The look that every screen of the default skin shares: colours, type and small parts.
// Sizes sit on an 8 px grid with 32 px margins. Text is 13, 16, 20, 28 or 44 high.
#AUTHOR "Beatfall"
#RESOLUTION "1280x720"

$background = #0b0d14
$panel = #151925
$edge = #ffffff12
$text = #eef0f6
$label = #9aa1b4
$faint = #6a7390
$accent = #4dd8e6
$violet = #8f7bff
$green = #5fe08a
$amber = #ffc44d
$red = #ff5a66
$blue = #4da3ff

$difficulty_names = ["LEVEL", "BEGINNER", "NORMAL", "HYPER", "ANOTHER", "INSANE"]
$difficulty_colors = [#aab2c8, $green, $blue, #ffa53d, $red, #c77dff]
$lamp_names = ["NO PLAY", "FAILED", "ASSIST CLEAR", "EASY CLEAR", "CLEAR", "HARD CLEAR",
    "EX-HARD CLEAR", "FULL COMBO", "PERFECT", "MAX"]
$lamp_colors = [$faint, #f0453a, #d65cf0, #6fd85a, #f5c758, #f8f7f5, #effd4a, #6ef0ff, #ffb3f0, #ffe9a8]
$rank_names = ["F", "E", "D", "C", "B", "A", "AA", "AAA"]
$rank_colors = [$label, $label, $label, #c77dff, $blue, $green, #dfe8ff, #ffd76a]
$grade_names = ["PGREAT", "GREAT", "GOOD", "BAD", "POOR", "POOR"]
$grade_colors = [#6ef0ff, #ffe14d, #7be37b, #ff8a3d, #ff4d5e, #c9506a]

font_source[display](family: "Inter:italic", weight: 800)

// The night sky behind everything, lit from two corners.
component backdrop($glow: $accent) {
    rect {w: 1280, h: 720, color: #10131f, color2: $background}
    circle {x: 1180, y: -40, w: 900, color: alpha($violet, 44), color2: alpha($violet, 0), gradient: radial}
    circle {x: 160, y: 780, w: 900, color: alpha($glow, 34), color2: alpha($glow, 0), gradient: radial}
}
component caption($words, $color: $label) {
    text($words) {h: 12, weight: 600, margin: 1.2, color: $color}
}
component panel($w, $h, $title: "") {
    rect {w: $w, h: $h, radius: 10, color: $panel, border: 1, border_color: $edge}
    caption($title) {x: 16, y: 16}
}
// A word on a tinted pill, 24 high and 20 wider than the word.
component chip($words, $color) {
    rect {w: width($words, 13, 700) + 20, h: 24, radius: 6, color: alpha($color, 44)}
    text($words) {x: 10, y: 5.5, h: 13, weight: bold, color: $color}
}
// A key cap and what the key does.
component hint($key, $action) {
    $cap = max(24, width($key, 12, 600) + 14)
    rect {w: $cap, h: 22, radius: 5, color: #ffffff14, border: 1, border_color: #ffffff2a}
    text($key) {x: $cap / 2, y: 5, h: 12, ax: center, weight: 600, color: $text}
    text($action) {x: $cap + 8, y: 4.5, h: 13, color: $label}
}
// Black over the screen as it opens and leaves. Draw it last.
component fades() {
    rect(until: 0.25) {w: 1280, h: 720, color: #000, a: (scene) {0: 255, 0.25: 0}}
    rect <fade_out> {w: 1280, h: 720, color: #000, a: (fade_out) {0: 0, 0.25: 255}}
}
