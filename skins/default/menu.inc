// The parts that the settings, the folder browser, key config and calibration share.
#INCLUDE "theme.inc"

$row_step = 44

component heading($words) {
    text[display]($words) {x: 32, y: 30, h: 32, color: $text}
}
component arrow($angle, $color) {
    triangle {w: 11, h: 7, ax: center, ay: center, angle: $angle, color: $color}
}
component switch_control() {
    rect {w: 44, h: 22, radius: 11, color: row.ratio ? $accent : #ffffff22}
    circle {x: row.ratio ? 33 : 11, y: 11, w: 16, color: row.ratio ? $background : $label}
}
// A value between two arrows, `$w` wide.
component stepper($w, $lit) {
    button(row.less) <$lit> {w: 28, h: 40, arrow(-90, hover ? $text : $accent) {x: 14, y: 20}}
    text(row.value) {x: $w / 2, y: 12, w: $w - 56, h: 16, ax: center, weight: 600, overflow: shrink, color: $text}
    button(row.more) <$lit> {x: $w - 28, w: 28, h: 40, arrow(90, hover ? $text : $accent) {x: 14, y: 20}}
}
component slider_control($w) {
    button(row.slider) {
        w: $w, h: 40,
        rect {y: 18, w: $w, h: 4, radius: 2, color: #ffffff22}
        rect {y: 18, w: $w * row.ratio, h: 4, radius: 2, color: $accent}
        circle {x: $w * row.ratio, y: 20, w: hover ? 16 : 12, color: $text}
    }
}
component row_plate($w) {
    $on = row.selected && focused
    rect <!row.heading> {w: $w, h: 40, radius: 8, color: $on ? #1d3442 : hover ? #1d2233 : $panel,
        border: $on && adjusting ? 2 : 1, border_color: $on ? (adjusting ? $amber : alpha($accent, 200)) : $edge}
    caption(row.label, $faint) <row.heading> {x: 4, y: 20}
}
component setting_row($w) {
    $lit = row.selected && focused || hover
    row_plate($w)
    group <row.switch || row.choice || row.number> {
        text(row.label) {x: 20, y: 12, w: $w - 330, h: 16, overflow: shrink, color: $text}
        circle <row.changed> {x: 10, y: 20, w: 5, color: $amber}
        switch_control() <row.switch> {x: $w - 60, y: 9}
        stepper(280, $lit) <row.choice> {x: $w - 288}
        slider_control(120) <row.number> {x: $w - 284}
        stepper(148, $lit) <row.number> {x: $w - 156}
    }
    group <row.action> {
        text(row.label) {x: 20, y: 12, w: $w - 60, h: 16, weight: 600, overflow: shrink, color: $accent}
        text(row.value) {x: $w - 40, y: 12, h: 16, ax: right, color: $label}
        arrow(90, $faint) {x: $w - 22, y: 20}
    }
}
component scroll_bar($h, $rows) {
    group <rows.count > $rows> {
        $length = max(24, $h * $rows / rows.count)
        rect {w: 4, h: $h, radius: 2, color: $edge}
        rect {y: ($h - $length) * rows.selected / (rows.count - 1), w: 4, h: $length, radius: 2, color: $faint}
    }
}
component choice_list($w, $rows) {
    list(id: choices, rows: $rows) {
        w: $w, h: 26, dy: 26,
        rect <row.selected || hover> {w: $w, h: 26, radius: 6, color: row.selected ? alpha(adjusting ? $amber : $accent, 36) : #ffffff0c}
        circle {x: 14, y: 13, w: 10, color: row.selected ? $accent : #0000, border: 1, border_color: row.selected ? $accent : $faint}
        text(row.label) {x: 28, y: 6, w: $w - 36, h: 14, overflow: shrink, color: row.selected ? $text : $label}
    }
}
// It grows upwards from its place.
component fact_list($w) {
    list(id: facts, rows: 5) {
        y: -26 * min(facts.count, 5), w: $w, h: 26, dy: 26,
        rect {w: $w, h: 1, color: $edge}
        text(row.label) {y: 7, h: 13, color: $label}
        text(row.value) {x: $w, y: 6, w: $w - 16 - width(row.label, 13), h: 14, ax: right, weight: 600, overflow: shrink, color: $text}
    }
}

// The keys along the bottom. `$extra_key` is one more of the screen's own.
component key_hints($extra_key: "", $extra_action: "") {
    $move = "Move"
    $change = "Change"
    $x1 = move_key ? max(24, width(move_key, 12, 600) + 14) + width($move, 13) + 32 : 0
    $x2 = $x1 + (change_key ? max(24, width(change_key, 12, 600) + 14) + width($change, 13) + 32 : 0)
    $w2 = confirm_key ? max(24, width(confirm_key, 12, 600) + 14) + width(confirm_action, 13) + 32 : 0
    $w3 = reset_key ? max(24, width(reset_key, 12, 600) + 14) + width(reset_action, 13) + 32 : 0
    $back_w = max(24, width(back_key, 12, 600) + 14) + width(back_action, 13) + 8
    hint(move_key, $move) <move_key>
    hint(change_key, $change) <change_key> {x: $x1}
    button(confirm) <confirm_key> {x: $x2, w: $w2 - 16, h: 24, hint(confirm_key, confirm_action)}
    button(reset) <reset_key> {x: $x2 + $w2, w: $w3 - 16, h: 24, hint(reset_key, reset_action)}
    hint($extra_key, $extra_action) <$extra_key, !question> {x: $x2 + $w2 + $w3}
    button(back) {x: 1216 - $back_w, w: $back_w, h: 24, hint(back_key, back_action)}
}

component dialogue_button($words, $color) {
    rect {w: 140, h: 36, radius: 8, color: alpha($color, hover ? 70 : 36), border: 1, border_color: alpha($color, 140)}
    text($words) {x: 70, y: 10, w: 124, h: 16, ax: center, weight: 600, color: $text}
}
component dialogue() {
    $typed_w = width(typed, 18)
    rect {w: 1280, h: 720, color: #05060ac8}
    group {
        x: 280, y: 250,
        rect {w: 720, h: 196, radius: 12, color: #1a1f2e, border: 1, border_color: #ffffff2a}
        text(question) {x: 28, y: 28, w: 664, h: 20, weight: 600, overflow: shrink, color: $text}
        text(label) <!typing> {x: 28, y: 76, w: 664, h: 18, overflow: cut, color: $label}
        group <typing> {
            x: 28, y: 68,
            rect {w: 664, h: 44, radius: 8, color: $background, border: 1, border_color: problem ? $red : $accent}
            area(field) {w: 664, h: 44}
            group {
                x: 14, w: 640, h: 44, clip: true,
                text(typed) {x: min(0, 634 - $typed_w), y: 13, h: 18, color: $text}
                rect {x: min($typed_w, 634) + 1, y: 10, w: 2, h: 24, color: $accent, a: (scene, 0) {0: 255 (stop), 0.6: 0 (stop), 1: 0}}
            }
        }
        text(problem) {x: 28, y: 136, w: 360, h: 14, overflow: wrap, color: $red}
        button(back) {x: 400, y: 136, w: 140, h: 36, dialogue_button(back_action, $faint)}
        button(confirm) {x: 552, y: 136, w: 140, h: 36, dialogue_button(confirm_action, typing ? $accent : $red)}
    }
}
