// A ranking's rows, for song select and the result. Your own is lit, and a rival's name is pink.

$rival = #ff8fc7

// A `$detail` of 1 adds the BP and a tick for a verified score, and 2 spells out that and the lamp.
component ranking_row($w, $h, $detail: 0) {
    $y = ($h - 13) / 2
    rect <row.you> {x: -6, w: $w + 12, h: $h, radius: 4, color: alpha($accent, 40)}
    text("{row.place}") {x: 24, y: $y, w: 28, h: 13, ax: right, color: $label}
    rect {x: 32, y: $y, w: 5, h: 13, color: $lamp_colors[row.lamp]}
    text(row.name) {x: 44, y: $y, w: $w - [104, 176, 396][$detail], h: 13, weight: 600, overflow: cut, color: row.rival ? $rival : $text}
    if $detail == 2 {
        text(row.verified ? "Verified" : "Not verified") <!row.you> {x: $w - 344, y: $y, w: 88, h: 13, color: row.verified ? $green : $faint}
        text($lamp_names[row.lamp]) {x: $w - 248, y: $y, w: 112, h: 13, weight: 600, color: $lamp_colors[row.lamp]}
    }
    if $detail == 1 { text("✓") <row.verified> {x: $w - 128, y: $y, h: 13, color: $green} }
    if $detail { text("BP {row.miss_count}") <row.miss_count >= 0> {x: $w - 56, y: $y, h: 13, ax: right, color: $label} }
    text(row.ex_score < 0 ? "–" : "{row.ex_score}") {x: $w, y: $y, h: 13, ax: right, weight: bold, color: $text}
}
// The player's place on the server, or why there is none. It ends at 0.
component server_place($w) {
    text(ranking_place ? "#{ranking_place:,} of {ranking_players:,}" : ranking_players ? "Players: {ranking_players:,}"
        : ["", "Asking…", "No scores yet", "No answer"][ranking_state]) {w: $w, h: 12, ax: right, weight: 600, color: ranking_place ? $amber : $label}
}
