// The table of passes that the practice screen and the study overlay share.

// Where each column's right edge is, as a share of the width.
component pass_headings($w, $has_range) {
    caption("MEASURES", $faint) <$has_range>
    for $words, $share in [["SPEED", 0.36], [shmup ? "SCORE" : "RATE", 0.6], [shmup ? "HITS" : "BP", 0.78], ["ERROR", 1]] {
        $right = $w * ($has_range ? $share : ($share - 0.22) / 0.78)
        text($words) {x: $right, h: 11, ax: right, weight: 600, margin: 1, color: $faint}
    }
}
component pass_row($w, $has_range, $size) {
    $ink = row.alike ? $text : $faint
    text("{row.from}–{row.to}") <$has_range> {h: $size, weight: 600, color: row.alike ? $amber : $faint}
    for $words, $share, $color in [
        ["{row.speed}%", 0.36, row.alike ? $label : $faint],
        [shmup ? "{row.score:,}" : "{row.rate:.1}%", 0.6, row.best ? $green : $ink],
        ["{row.misses}", 0.78, row.alike && row.misses == 0 ? $green : $ink],
        [row.has_error ? "{row.mean_error:+.0} ms" : "–", 1, row.alike ? $label : $faint],
    ] {
        $right = $w * ($has_range ? $share : ($share - 0.22) / 0.78)
        text($words) {x: $right, h: $size, ax: right, weight: 600, color: $color}
    }
}
