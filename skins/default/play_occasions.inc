// What the play screen shows only in a ghost battle, a rival's replay or practice.
#INCLUDE "rivals.inc"

// Under the player's own: how the ghost took its note, and who is ahead.
component ghost_judgement() {
    text("{ex_diff:+}") <notes_judged> {x: -8, h: 16, ax: right, weight: bold, color: ex_diff < 0 ? $red : ex_diff ? $green : $label}
    text($grade_names[ghost_grade]) <ghost_judge, (ghost_judge < 0.5)> {x: 4, y: 1.5, h: 13, weight: bold, color: $grade_colors[ghost_grade], a: 200}
}
// Across the foot of the picture.
component rival_strip($w) {
    rect {w: $w, h: 36, color: alpha($background, 228)}
    text(ghost ? "VS {rival_name}" : "Replay by {replay_owner}") {x: 12, y: 8, w: ghost ? $w - 124 : $w - 24, h: 16, weight: bold, overflow: shrink, color: $rival}
    group <ghost> {
        text(ghost_stopped ? "STOPPED" : "Combo {ghost_combo}") {x: $w - 12, y: 10, w: 92, h: 13, ax: right, weight: 600, color: ghost_stopped ? $red : $text}
        rect {y: 32, w: $w * min(ghost_gauge / 100, 1), h: 4, color: $rival}
    }
}
component practice_panel($w) {
    panel($w, 168, "PRACTICE")
    hint(held_device ? "Sel+1 2" : "1 2", "From measure {practice_from}") {x: 16, y: 42}
    hint(held_device ? "Sel+3 4" : "3 4", "To measure {practice_to}") {x: 16, y: 72}
    hint(held_device ? "Sel+5 6" : "5 6", "Speed {speed}%") {x: 16, y: 102}
    text(passes ? "Pass {passes}: {last_pass_rate:.1}%, {last_pass_misses} missed" : held_device ? "Hold Start + Select to leave." : "It repeats until Esc.") {
        x: 16, y: 138, w: $w - 32, h: 13, color: $amber}
}
