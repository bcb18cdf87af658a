// What marks a success, on the result and course screens. It is over before a picture is taken.

// Two colours for each lamp, since the lamp's own white or yellow makes a poor light.
$lamp_lights = [$faint, #f0453a, #d65cf0, #6fd85a, #f5c758, #f4f8ff, #effd4a, #6ef0ff, #ffb3f0, #ffe9a8]
$lamp_glows = [$faint, #5c0d16, #8f7bff, #2fd6b0, #ff9f43, #6f9bff, #ff9a2e, #c48bff, #7fe6ff, #ff9ad5]

component confetti($first, $second) {
    group(until: 1.5) {
        for $piece in 0..69 {
            $lag = $piece * 37 % 70 / 70
            $fall = scene * (0.62 + $piece * 13 % 10 / 25) - $lag * 0.7
            rect {x: $piece * 467 % 1280 + 90 * ($lag - 0.5) * $fall, y: 760 * $fall - 20, w: 6 + $piece % 3 * 2, h: 13,
                ax: center, ay: center, angle: $piece * 50 + scene * ($piece % 2 ? 310 : -260),
                color: [$first, $second, #ffffff, $amber][$piece % 4], a: (scene) {0: 230, 0.9: 230, 1.45: 0}}
        }
    }
}
// The key that saves a picture, and what dates it.
component picture_corner() {
    button(save_picture) {x: 840, w: 170, h: 24, hint(picture_key, "Save a picture")}
    text("{clock_year}-{clock_month:02}-{clock_day:02}") {x: 1116, y: 4.5, h: 13, ax: right, color: $label}
    text[display]("BEATFALL") {x: 1216, y: 3, w: 90, h: 16, ax: right, color: $text}
}
