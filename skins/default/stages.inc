// What song select and the tour screen both show of shmup stages.

[ship] = "ship.svg"

$rating_colors = [$faint, $green, $green, $green, $green, $amber, $amber, $amber, $amber, $red, $red, $red, $red]
// The rhythm game's words, but for the lamp that a run with no hit earns.
$stage_lamp_names = ["NO PLAY", "FAILED", "ASSIST CLEAR", "EASY CLEAR", "CLEAR", "NO HIT",
    "EX-HARD CLEAR", "FULL COMBO", "PERFECT", "MAX"]

component ship_icon($color) {
    image[ship] {ax: center, ay: center, color: $color}
}
// Centred on its x. A question mark marks an estimate, and a stage with no rating has the ship.
component rating($number, $is_estimate, $h) {
    $color = $rating_colors[clamp($number, 0, 12)]
    text[display]("{$number}") <$number> {h: $h, ax: center, color: $color}
    text("?") <$number, $is_estimate> {x: $h * ($number > 9 ? 0.66 : 0.42), y: $h * 0.06, h: $h * 0.45, weight: 600, color: alpha($color, 170)}
    ship_icon($violet) <!$number> {y: $h / 2, scale: $h / 26}
}
