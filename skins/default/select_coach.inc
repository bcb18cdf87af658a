// What the coach says in song select: the chances, and the folder Tonight.

$goal_names = ["EASY", "NORMAL", "HARD"]
$pick_names = ["", "WARM-UP", "NEW LAMP", "TRAINING", "OLD BEST"]
$pick_colors = [$label, $accent, $green, $amber, #c7a0ff]

// A chance below 0 is not known. One is never rounded to a certainty.
component chance_cell($name, $chance, $color, $w) {
    text($name) {y: 3, w: $w - 42, h: 10, weight: 600, color: $color}
    text($chance < 0 ? "?" : $chance >= 100 ? "✓" : "{clamp(round($chance), 1, 99)}%") {x: $w, h: 15, ax: right, weight: bold, color: $text}
    rect {y: 19, w: $w, h: 3, radius: 1.5, color: #ffffff28}
    rect {y: 19, w: $w * max($chance, 0) / 100, h: 3, radius: 1.5, color: $color}
}
// Across the foot of the picture.
component chances($w) {
    group <has_chances || missing || course, chance[2] < 100, course_chance < 100> {
        rect {w: $w, h: 38, color: alpha($background, 228)}
        group <has_chances, !course> {
            for $name in $goal_names {
                chance_cell($name, chance[$index], $lamp_colors[3 + $index], ($w - 44) / 3) {x: 10 + $index * ($w - 8) / 3, y: 8}
            }
        }
        chance_cell("CHANCE TO PASS", course_chance, $amber, $w - 20) <has_chances, course> {x: 10, y: 8}
        text("Chances: too little data") <!has_chances> {x: $w / 2, y: 13, w: $w - 20, h: 12, ax: center, color: $label}
    }
}
// A row's second line.
component pick_line($w) {
    $tag = row.pick_done ? "DONE" : $pick_names[row.pick]
    $tag_w = row.pick ? width($tag, 10, 700) + 7 : 0
    text($tag) {y: 0.5, h: 10, weight: bold, color: row.pick_done ? $text : $pick_colors[row.pick]}
    text(row.reason) {x: $tag_w, w: $w - $tag_w, h: 11, overflow: shrink, color: row.selected ? #c3cbe0 : $label}
}
component tonight_details() {
    panel(696, 108, "YOUR SKILL")
    text("Where your chances are even · {skill_scale}") {x: 680, y: 16, w: 480, h: 12, ax: right, overflow: cut, color: $label}
    for $name in $goal_names {
        caption($name, $lamp_colors[3 + $index]) {x: 16 + 224 * $index, y: 44}
        text[display](skill[$index]) {x: 16 + 224 * $index, y: 64, w: 208, h: 28, overflow: shrink, color: $text}
    }
    group {
        y: 116,
        panel(696, 120)
        for $words in ["Charts that you have cleared, rising towards your limit", "The lamps that you are likeliest to earn",
            "Charts full of what costs you most, if anything stands out", "Scores that you set when you were weaker"] {
            caption($pick_names[$index + 1], $pick_colors[$index + 1]) {x: 16, y: 17 + 25 * $index}
            text($words) {x: 128, y: 16 + 25 * $index, w: 552, h: 14, color: $label}
        }
    }
}
