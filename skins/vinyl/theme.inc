// Vinyl: ink on paper, like a record's sleeve. Flat colour, ruled lines and a serif.
#TITLE "Vinyl"
#AUTHOR "Beatfall"
#RESOLUTION "1280x720"

$paper = #efe6d3
$shade = #e2d6bc
$ink = #1d1a17
$pencil = #6f6555
$rule = #1d1a1730
$vermilion = #d93d20
$mustard = #e0a21b
$teal = #1c7c78
$navy = #27508f

$difficulty_names = ["Level", "Beginner", "Normal", "Hyper", "Another", "Insane"]
$difficulty_colors = [$pencil, #3c8a3f, $navy, #c9781a, $vermilion, #7a3a9c]
$lamp_names = ["No play", "Failed", "Assist clear", "Easy clear", "Clear", "Hard clear",
    "EX-hard clear", "Full combo", "Perfect", "Max"]
$rank_names = ["F", "E", "D", "C", "B", "A", "AA", "AAA"]
$grade_names = ["PGREAT", "GREAT", "GOOD", "BAD", "POOR", "POOR"]

font_source[serif](family: "Noto Serif CJK JP", weight: bold)

component paper() {
    rect {w: 1280, h: 720, color: $paper, color2: $shade}
}
component caption($words, $color: $pencil) {
    text($words) {h: 11, weight: bold, margin: 1.6, color: $color}
}
// A line of a track list: a name, and its value at the right.
component entry($name, $value, $w, $color: $ink) {
    text($name) {y: 3, h: 12, weight: 600, margin: 1, color: $pencil}
    text[serif]($value) {x: $w, h: 18, ax: right, color: $color}
    rect {y: 24, w: $w, h: 1, color: $rule}
}
component hint($key, $action, $color: $ink) {
    $cap = max(24, width($key, 12, 700) + 14)
    rect {w: $cap, h: 22, color: alpha($color, 0), border: 1.5, border_color: $color}
    text($key) {x: $cap / 2, y: 5, h: 12, ax: center, weight: bold, color: $color}
    text($action) {x: $cap + 8, y: 4.5, h: 13, weight: 500, color: $color}
}
component level_tag() {
    $words = "{$difficulty_names[difficulty]} {level ? level : '?'}"
    rect {w: width($words, 13, 700) + 20, h: 24, color: $difficulty_colors[difficulty]}
    text($words) {x: 10, y: 5.5, h: 13, weight: bold, color: #fff8ea}
}
// A record `$size` across, centred here and turned by `$angle`.
component record($size, $angle, $color) {
    circle {x: 5, y: 7, w: $size, color: #1d1a1728}
    circle {w: $size, color: #151312}
    for $groove in 0..10 {
        circle {w: $size * (0.46 + 0.049 * $groove), color: #0000, border: 1,
            border_color: $groove % 4 == 2 ? #ffffff2c : #ffffff12}
    }
    circle {w: $size * 0.4, color: $color}
    circle {w: $size * 0.36, color: #0000, border: 1, border_color: #fff8ea90}
    for $turn in [0, 180] {
        circle {x: $size * 0.15 * cos($angle + $turn), y: $size * 0.15 * sin($angle + $turn), w: $size * 0.022, color: #fff8ea}
    }
}
// A picture's place on the page, with a hard shadow.
component mount($w, $h) {
    rect {x: 6, y: 6, w: $w, h: $h, color: #1d1a1738}
    rect {x: -2, y: -2, w: $w + 4, h: $h + 4, color: $ink}
}
// For a song with no picture: a sun over stripes that step with `$beats`.
component plain_sleeve($w, $h, $beats) {
    rect {
        w: $w, h: $h, color: $teal, clip: true,
        circle {x: $w / 2, y: $h * 0.55, w: min($w, $h) * 0.7, color: $mustard}
        for $i in 0..5 {
            $down = ($i + $beats % 1) / 6
            rect {y: $h * (0.55 + 0.45 * $down), w: $w, h: $h * 0.075 * $down, color: $ink}
        }
    }
}
