// The keyboard of 24 and 48 keys, for play.skin. Each lane is as wide as the back of its key, so
// lanes never overlap. A wheel is two lanes at the outer end of its side: up, then down.
$white_w = $double ? 30 : 42
$wheel_w = $double ? 20 : 28
$keys_x = 2 * $wheel_w + 6
$keys_h = 74
$white_keys = []                            // [lane, x, width] of the white keys' fronts
$black_keys = []
$wheels = []                                // [lane, x, colour, arrow]
if $piano {
    $field_w = ($keys_x + 14 * $white_w) * ($double ? 2 : 1)
    for $lane in $lanes {
        $side = floor($index / 26)
        $key = $index % 26
        $note = $key % 12                   // 0 is C
        $octave_x = $keys_x + 7 * $white_w * (2 * $side + floor($key / 12))
        if $key >= 24 {
            $x = $side * ($field_w - 2 * $wheel_w) + $note * $wheel_w
            $color = [#ff4d4d, #ffb13d][$note]
            $placed = $placed + [[$lane, $x, $wheel_w - 1, $color]]
            $wheels = $wheels + [[$lane, $x, $color, ["↑", "↓"][$note]]]
        } else {
            // Five lanes share the white keys from C to E, and seven those from F to B.
            $step = $white_w * ($note < 5 ? 3 / 5 : 4 / 7)
            $from = $octave_x + ($note < 5 ? $note * $step : 3 * $white_w + ($note - 5) * $step)
            $x = round($from)
            $w = round($from + $step) - $x - 1
            if ($note + ($note >= 5)) % 2 == 1 {
                $placed = $placed + [[$lane, $x, $w, #4da3ff]]
                $black_keys = $black_keys + [[$lane, $x, $w]]
            } else {
                $placed = $placed + [[$lane, $x, $w, #f0f0f0]]
                $white_keys = $white_keys + [[$lane, $octave_x + ceil($note / 2) * $white_w, $white_w - 1]]
            }
        }
    }
}

component piano_bed() {
    for $lane, $x, $w in $black_keys { rect {x: $x - 1, w: $w + 2, h: $height, color: #07080b} }
    for $lane, $x, $color, $arrow in $wheels { rect {x: $x, w: $wheel_w - 1, h: $height, color: mix(#000, $color, 0.08)} }
    for $octave in 0..($double ? 4 : 2) {
        $x = $keys_x + 7 * $white_w * $octave - 1
        rect {x: $x, w: 1, h: $height, color: #7a84a4}
        if $octave < ($double ? 4 : 2) { rect {x: $x + 3 * $white_w, w: 1, h: $height, color: #343a4e} }
    }
}
component piano_keys() {
    for $lane, $x, $w in $white_keys {
        rect {x: $x, w: $w, h: $keys_h, radius: 3, color: key_on[$lane] ? $accent : #b9bfd0, color2: key_on[$lane] ? #d8f7ff : #f4f5fa}
        text(key_name[$lane]) {x: $x + $w / 2, y: $keys_h - 19, w: $w - 4, h: 12, ax: center, weight: 600, color: #3a4158}
    }
    for $lane, $x, $w in $black_keys {
        rect {x: $x - 1, y: -1, w: $w + 2, h: 46, radius: 2, color: key_on[$lane] ? #2f7fe0 : #07080b, color2: key_on[$lane] ? #8cc4ff : #262b3c}
        text(key_name[$lane]) {x: $x + $w / 2, y: 28, w: $w - 2, h: 11, ax: center, weight: 600, color: key_on[$lane] ? $background : $label}
    }
    for $lane, $x, $color, $arrow in $wheels {
        rect {x: $x, w: $wheel_w - 1, h: $keys_h, radius: 6, color: key_on[$lane] ? $color : mix(#141824, $color, 0.16),
            border: 1, border_color: alpha($color, 120)}
        text($arrow) {x: $x + ($wheel_w - 1) / 2, y: 6, h: 14, ax: center, weight: bold, color: key_on[$lane] ? $background : $color}
        text(key_name[$lane]) {x: $x + ($wheel_w - 1) / 2, y: 48, w: 48, h: 10, ax: center, ay: center, angle: 90, weight: 600,
            color: key_on[$lane] ? $background : $label}
    }
}
