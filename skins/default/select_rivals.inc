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
component server_rows($rows) {
    caption(ranking_source) {x: 24}
    server_place(300) {x: 672}
    list(ranking, rows: $rows) {x: 24, y: 22, w: 648, h: 22, dy: 22, ranking_row(648, 22, true)}
}
component rankings_card() {
    $is_split = rivals.count && ranking_state
    rect {w: 696, h: 568, radius: 16, color: #171c2e, color2: #0e111c, border: 1, border_color: #ffffff20}
    text[display]("{title} {subtitle}") {x: 24, y: 20, w: 648, h: 22, overflow: shrink, color: $text}
    group <rivals.count> {
        y: 60,
        caption("RIVALS") {x: 24}
        list(rivals, rows: 21) <!$is_split> {x: 24, y: 22, w: 648, h: 22, dy: 22, ranking_row(648, 22, true)}
        list(rivals, rows: 9) <$is_split> {x: 24, y: 22, w: 648, h: 22, dy: 22, ranking_row(648, 22, true)}
    }
    server_rows(21) <ranking_state, !rivals.count> {y: 60}
    server_rows(10) <$is_split> {y: 98 + 22 * min(rivals.count, 9)}
    text(!rival_count ? "You have no rivals yet. Drop a friend's file on this window." : song ? "No rival has played this chart." : "Select a chart to see its rankings.")
        <!rivals.count, !ranking_state> {x: 348, y: 270, w: 648, h: 16, ax: center, color: $label}
}
