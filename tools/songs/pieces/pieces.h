// The bundled songs.
#pragma once

#include "songs/piece.h"

extern const Piece FIRST_LIGHT, LANTERN_MARKET, PERIHELION;

// Bars that any of them may use.
#define REST "................|"
#define DOWNBEAT "x...............|"
#define WHOLE_BAR "x---------------|"
#define QUARTERS "x...x...x...x...|"
#define EIGHTHS "x.x.x.x.x.x.x.x.|"
#define BACKBEAT "....x.......x...|"
#define OFFBEATS "..x...x...x...x.|"
#define EVERY_4_BARS DOWNBEAT REST REST REST
#define EVERY_8_BARS EVERY_4_BARS REST REST REST REST
