// What the history and levels screens share: a list on the left, and panels on the right.
#INCLUDE "theme.inc"

$list_w = 520
$side_x = 568
$side_w = 680

component heading($title) {
    caption("HISTORY", $accent)
    text($title) {y: 20, w: 720, h: 32, weight: bold, overflow: shrink, color: $text}
}
component row_plate($is_selected) {
    rect {w: $list_w - 12, h: 44, radius: 8, color: $is_selected ? #23304a : hover ? #1c2233 : $panel,
        border: 1, border_color: $is_selected ? $accent : $edge}
}
component scroll_bar($selected, $count) {
    group <($count > 11)> {
        x: $list_w - 4,
        rect {w: 3, h: 544, radius: 1.5, color: $edge}
        rect {y: 504 * $selected / ($count - 1), w: 3, h: 40, radius: 1.5, color: $label}
    }
}
component nothing_yet($title, $words) {
    text(problem ? "Your scores cannot be read" : $title) {h: 28, ax: center, weight: bold, color: problem ? $red : $text}
    text(problem ? problem : $words) {y: 46, w: 1100, h: 16, ax: center, overflow: shrink, color: $label}
}
component action($key, $words) {
    hint($key, $words) {a: hover ? 255 : 220}
}
