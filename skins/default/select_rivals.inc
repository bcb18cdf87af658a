// Other players in song select: beside the chart, on the rows, and behind the rivals' panel.
#INCLUDE "rivals.inc"

$has_rankings = song && (rivals.count || ranking.count)

// Above the density, which makes room. The rivals from files come before the server's.
component nearest_rivals() {
    caption(rivals.count ? "RIVALS" : "RANKING") {x: 16, y: 14}
    hint(rivals_key, "") <rivals_key> {x: 92, y: 8}
    server_place(190) <ranking_state> {x: 328, y: 14}
    list(rivals, rows: 4) {x: 16, y: 34, w: 312, h: 18, dy: 18, ranking_row(312, 18)}
    list(ranking_nearby, rows: 4) <!rivals.count> {x: 16, y: 34, w: 312, h: 18, dy: 18, ranking_row(312, 18)}
}
// A table's level against each rival.
component wins_and_losses() {
    caption("WINS AND LOSSES")
    list(rival_tallies, rows: 6) {
        y: 24, w: 264, h: 28, dy: 30,
        $all = max(row.wins + row.draws + row.losses + row.unplayed, 1)
        text(row.name) {w: 168, h: 14, weight: row.selected ? 700 : 500, overflow: cut, color: $rival}
        text("{row.wins} – {row.losses}") {x: 264, w: 88, h: 14, ax: right, weight: bold,
            color: row.wins > row.losses ? $green : row.wins < row.losses ? $red : $label}
        rect {y: 18, w: 264, h: 4, color: #ffffff18}
        rect {y: 18, w: 264 * (row.wins + row.draws) / $all, h: 4, color: $label}
        rect {y: 18, w: 264 * row.wins / $all, h: 4, color: $green}
        rect {x: 264, y: 18, w: -264 * row.losses / $all, h: 4, color: $red}
    }
}
component column_title($words) {
    text($words) {w: 190, h: 12, weight: 600, margin: 1.2, overflow: cut, color: $label}
}
component nearby_rows() {
    column_title("NEAR YOU, AND RIVALS")
    list(ranking_nearby, rows: 9) {y: 22, w: 304, h: 22, dy: 22, ranking_row(304, 22, 1)}
}
component ranking_page($rows) {
    $h = 22 * $rows
    list(ranking_scrolled, rows: $rows) {y: 22, w: 304, h: 22, dy: 22, ranking_row(304, 22, 1)}
    group <(ranking.count > $rows)> {
        button(ranking_scroll) {
            x: 308, y: 22, w: 16, h: $h,
            rect {x: 6, w: 4, h: $h, radius: 2, color: #ffffff12}
            rect {x: 6, y: ($h - 28) * ranking_scroll, w: 4, h: 28, radius: 2, color: hover ? $text : $accent}
        }
        text("← →") {x: 304, y: 26 + $h, h: 12, ax: right, weight: 600, color: $label}
    }
}
// Friends on the left and the server on the right. Either alone takes it all.
component rankings_card() {
    rect {w: 696, h: 568, radius: 16, color: #171c2e, color2: #0e111c, border: 1, border_color: #ffffff20}
    text[display](title) {x: 24, y: 20, w: 500, h: 22, overflow: shrink, color: $text}
    text(subtitle) {x: 672, y: 24, w: 136, h: 14, ax: right, overflow: shrink, color: $difficulty_colors[difficulty]}
    group <rivals.count> {
        x: 24, y: 60,
        column_title("RIVALS")
        list(rivals, rows: 21) <!ranking_state> {y: 22, w: 648, h: 22, dy: 22, ranking_row(648, 22, 2)}
        list(rivals, rows: 21) <ranking_state> {y: 22, w: 304, h: 22, dy: 22, ranking_row(304, 22, 1)}
    }
    group <ranking_state> {
        x: rivals.count ? 368 : 24, y: 60,
        column_title(ranking_source)
        server_place(110) {x: 304}
        ranking_page(20) <!rivals.count>
        ranking_page(10) <rivals.count>
    }
    nearby_rows() <ranking.count> {x: 368, y: rivals.count ? 328 : 60}
    text(!rival_count ? "You have no rivals yet. Drop a friend's file on this window." : song ? "No rival has played this chart." : "Select a chart to see its rankings.")
        <!rivals.count, !ranking_state> {x: 348, y: 270, w: 648, h: 16, ax: center, color: $label}
}
