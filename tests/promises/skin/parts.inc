$tile = 64

component tile($step) {
    rect {y: $step * 8, w: $tile, h: $tile / 2}
}
