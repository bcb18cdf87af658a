// What opens over song select: the options, the filters and the menu as a sheet over the list, and
// the welcome as a card in the middle.
#INCLUDE "controller.inc"

component arrow($x, $angle) {
    triangle {x: $x, y: 16, w: 11, h: 7, ax: center, ay: center, angle: $angle,
        color: hover ? $text : row.selected ? $accent : #ffffff28}
}
component item($w, $h) {
    $middle = $h / 2
    rect {w: $w, h: $h, radius: 8, color: row.selected ? #24406a : hover ? #ffffff10 : #ffffff06,
        color2: row.selected ? #2a2860 : hover ? #ffffff10 : #ffffff06, gradient: horizontal,
        border: row.selected ? 2 : 0, border_color: $accent}
    text(row.label) {x: 16, y: $middle - 8, w: row.value ? $w - 246 : $w - 48 - max(width(row.key, 13, 600), 48), h: 16, weight: row.selected ? 600 : 400,
        overflow: shrink, color: row.selected ? $text : #c3cbe0}
    text(row.key) <!welcome> {x: $w - 16, y: $middle - 6, h: 13, ax: right, weight: 600, color: row.selected ? $label : $faint}
    group <row.value> {
        x: $w - 220,
        rect <row.editing> {x: 36, y: 4, w: 140, h: $h - 8, radius: 6, color: $background, border: 1, border_color: $amber}
        button(row.prev) {w: 36, h: $h, arrow(18, -90)}
        text(row.value) {x: 106, y: $middle - 8, w: 136, h: 16, ax: center, weight: 600, color: row.changed ? $amber : $text}
        button(row.next) {x: 176, w: 44, h: $h, arrow(18, 90)}
    }
}
component sheet() {
    $shown = min(items.count, 15)
    rect {w: 536, h: 664, color: #141928, color2: #0e111c}
    rect {w: 1, h: 664, color: alpha($accent, 140), color2: alpha($violet, 0)}
    text[display](panel_title) {x: 24, y: 30, w: 400, h: 28, color: $text}
    button(close_panel) {x: 472, y: 24, w: 40, h: 40, text("×") {x: 20, y: 6, h: 26, ax: center, color: hover ? $text : $faint}}
    list(items, rows: 15) {x: 24, y: 80, w: 480, h: 31, dy: 34, item(480, 31)}
    group <items.count > 15> {
        x: 512, y: 80,
        rect {w: 4, h: 500, radius: 2, color: #ffffff12}
        rect {y: 500 * (1 - 15 / items.count) * items.selected / (items.count - 1), w: 4, h: 7500 / items.count, radius: 2, color: $accent}
    }
    text(panel_help) {x: 28, y: 92 + 34 * $shown, w: 472, h: 15, overflow: wrap, color: $label}
}
component text_card() {
    rect {w: 1000, h: 608, radius: 16, color: #171c2e, color2: #0e111c, border: 1, border_color: #ffffff20}
    text[display](title) {x: 32, y: 24, w: 780, h: 24, overflow: cut, color: $text}
    text("{items.selected + 1:,} / {items.count:,}") {x: 968, y: 30, h: 13, ax: right, color: $faint}
    list(items, rows: 24) {
        x: 32, y: 64, w: 936, h: 22, dy: 22,
        rect <row.selected> {x: -12, y: 2, w: 3, h: 18, color: $accent}
        text(row.label) {y: 3, w: 936, h: 15, color: row.selected ? $text : #c3cbe0}
    }
}
// Notes falling on a turntable and seven keys.
component little_lanes($h) {
    $x = 0
    for $lane in 0..7 {
        $w = $lane == 0 ? 52 : $lane % 2 == 1 ? 34 : 28
        $color = $lane == 0 ? #ff4d4d : $lane % 2 == 1 ? #f0f0f0 : #4da3ff
        rect {x: $x, w: $w, h: $h, color: $lane % 2 == 1 ? #0a0b0f : #000}
        $fall = (scene / 3.2 + [0.5, 0, 0.625, 0.25, 0.875, 0.375, 0.125, 0.75][$lane]) % 1
        rect {x: $x, y: $h, w: $w, h: -110, color: alpha($color, 0), color2: alpha($color, 150), a: 255 * max(1 - $fall * 8, 0)}
        rect {x: $x, y: $fall * ($h - 8), w: $w, h: 8, radius: 2, color: $color, a: 255 * min($fall * 10, 1)}
        rect {x: $x, y: $h + 8, w: $w, h: 24, radius: 5, color: mix(#1a1f2e, $color, max(1 - $fall * 8, 0.12))}
        text(key_name[$lane]) {x: $x + $w / 2, y: $h + 14, w: $w - 6, h: 12, ax: center, weight: 600, color: $fall < 0.06 ? $background : $text}
        $x = $x + $w + 2
    }
    rect {y: $h - 4, w: $x - 2, h: 5, color: #ff3344}
}
component welcome_card() {
    rect {w: 880, h: 496, radius: 16, color: #171c2e, color2: #0e111c, border: 1, border_color: #ffffff20}
    little_lanes(400) {x: 32, y: 32}
    group {
        x: 356,
        text[display]("Welcome to Beatfall") {y: 36, w: 492, h: 36, color: $text}
        text("Press the keys as the notes reach the line, and you play the song. Three songs are here already.") {
            y: 88, w: 492, h: 16, overflow: wrap, color: $label}
        list(items, rows: 8) {y: 138, w: 492, h: 32, dy: 35, item(492, 32)}
        text(panel_help) {x: 4, y: 424, w: 484, h: 15, overflow: wrap, color: $label}
    }
}
component panels() {
    group <panel> {
        a: (panel) {0: 0, 0.1: 255},
        button(close_panel) <!welcome> {w: 1280, h: 664, rect {w: 1280, h: 664, color: #05060c90}}
        controller_card() <panel1_on, !flying, !flown> {x: 32, y: 80}
        hangar_card() <panel1_on, flying || flown> {x: 32, y: 80}
        button(panel_body) <rivals_open> {x: 32, y: 80, w: 696, h: 568, rankings_card()}
        button(panel_body) <reading> {x: 140, y: 32, w: 1000, h: 608, text_card()}
        button(panel_body) <!welcome, !reading> {x: (panel) {0: 800 (easeOutCubic), 0.15: 744}, w: 536, h: 664, sheet()}
        button(panel_body) <welcome> {w: 1280, h: 664, rect {w: 1280, h: 664, color: #05060cd8} welcome_card() {x: 200, y: 96}}
        rect {y: 664, w: 1280, h: 56, color: $background}
    }
}
