#include "input/presets.h"

// Keys that a mode lacks are skipped, so five keys share seven keys' rows.
#define START_SELECT " start=q select=w"
#define LEFT_SCRATCH " S=left-shift S-=left-ctrl"
#define SIDE_1 "1=z 2=s 3=x 4=d 5=c 6=f 7=v" LEFT_SCRATCH START_SELECT
#define SIDE_2                                                                  \
    " P2-1=comma P2-2=l P2-3=period P2-4=semicolon P2-5=slash P2-6=apostrophe " \
    "P2-7=return,ro P2-S=right-shift P2-S-=right-ctrl"

#define PAD_SIDE(key, pad)                                                                         \
    key "1=" pad ".button1 " key "2=" pad ".button2 " key "3=" pad ".button3 " key "4=" pad        \
        ".button4 " key "5=" pad ".button5 " key "6=" pad ".button6 " key "7=" pad ".button7 " key \
        "S=" pad ".turntable1+ " key "S-=" pad ".turntable1- "
#define PAD_START_SELECT "start=pad.button9 select=pad.button10"
#define ONE_PAD PAD_SIDE("", "pad") PAD_START_SELECT
#define TWO_PADS PAD_SIDE("", "pad1") PAD_SIDE("P2-", "pad2") PAD_START_SELECT
#define NINE_BUTTONS \
    PAD_SIDE("", "pad") "8=pad.button8 9=pad.button9 start=pad.button10 select=pad.button11"

// F to B have the shape of seven keys: four white ones with three black between.
#define PIANO                                                                              \
    "1=midi.note53 2=midi.note54 3=midi.note55 4=midi.note56 5=midi.note57 6=midi.note58 " \
    "7=midi.note59 S=midi.note48 S-=midi.note50 P2-1=midi.note65 P2-2=midi.note66 "        \
    "P2-3=midi.note67 P2-4=midi.note68 P2-5=midi.note69 P2-6=midi.note70 "                 \
    "P2-7=midi.note71 P2-S=midi.note74 P2-S-=midi.note76"

// Two rows make an octave of a piano, with the black keys above the white ones.
#define TWO_OCTAVES                                                \
    "1=z 2=s 3=x 4=d 5=c 6=v 7=g 8=b 9=h 10=n 11=j 12=m "          \
    "13=q 14=2 15=w 16=3 17=e 18=r 19=5 20=t 21=6 22=y 23=7 24=u " \
    "25=left-shift 26=left-ctrl start=space select=tab"
// Four octaves fit only with one to each row.
#define ROW_OF_Z \
    "1=left-shift 2=z 3=x 4=c 5=v 6=b 7=n 8=m 9=comma 10=period 11=slash 12=right-shift "
#define ROW_OF_A \
    "13=a 14=s 15=d 16=f 17=g 18=h 19=j 20=k 21=l 22=semicolon 23=apostrophe 24=return "
#define ROW_OF_Q                                                              \
    "P2-1=q P2-2=w P2-3=e P2-4=r P2-5=t P2-6=y P2-7=u P2-8=i P2-9=o P2-10=p " \
    "P2-11=left-bracket P2-12=right-bracket "
#define ROW_OF_1                                                                       \
    "P2-13=1 P2-14=2 P2-15=3 P2-16=4 P2-17=5 P2-18=6 P2-19=7 P2-20=8 P2-21=9 P2-22=0 " \
    "P2-23=minus P2-24=equals "
#define OCTAVE_ROWS                     \
    ROW_OF_Z ROW_OF_A ROW_OF_Q ROW_OF_1 \
        "25=right 26=left P2-25=pageup P2-26=pagedown start=space select=tab"

// A keyboard has one pitch wheel, so the modulation wheel and the pedal stand in for the second.
#define WHEELS "25=midi.bend+ 26=midi.bend- P2-25=midi.cc1+ P2-26=midi.cc64+ "
#define LOW_START_SELECT "start=midi.note44 select=midi.note46"
enum { NOTE_C2 = 36, NOTE_C3 = 48 };

#define SHIP_PAD                                                                               \
    "left=pad.dpleft,pad.leftx-,pad.hat1-left,pad.axis1- "                                     \
    "right=pad.dpright,pad.leftx+,pad.hat1-right,pad.axis1+ "                                  \
    "up=pad.dpup,pad.lefty-,pad.hat1-up,pad.axis2- "                                           \
    "down=pad.dpdown,pad.lefty+,pad.hat1-down,pad.axis2+ "                                     \
    "fire=pad.a,pad.button1 bomb=pad.b,pad.button2 "                                           \
    "focus=pad.rightshoulder,pad.righttrigger+,pad.x,pad.button3 start=pad.start,pad.button9 " \
    "select=pad.back,pad.button10"

#define SINGLE (1 << MODE_5K | 1 << MODE_7K)
#define DOUBLE (1 << MODE_10K | 1 << MODE_14K)

static const struct {
    unsigned layouts; // a bit for each
    Preset preset;
} PRESETS[] = {
    {SINGLE, {.name = BINDINGS_DEFAULT, SIDE_1, ONE_PAD}},
    {DOUBLE, {.name = BINDINGS_DEFAULT, SIDE_1 SIDE_2, TWO_PADS}},
    {1 << MODE_9K, {.name = BINDINGS_DEFAULT, SIDE_1 " 8=g 9=b", NINE_BUTTONS}},
    {1 << MODE_24K, {.name = BINDINGS_DEFAULT, TWO_OCTAVES, WHEELS LOW_START_SELECT, NOTE_C3}},
    {1 << MODE_48K, {.name = BINDINGS_DEFAULT, OCTAVE_ROWS, WHEELS LOW_START_SELECT, NOTE_C3}},
    {1 << LAYOUT_SHMUP,
     {.name = BINDINGS_DEFAULT,
      "left=left right=right up=up down=down fire=z bomb=x focus=left-shift" START_SELECT,
      SHIP_PAD}},

    {1 << MODE_5K,
     {.name = "home-row", "1=d 2=f 3=space 4=j 5=k" LEFT_SCRATCH START_SELECT, ONE_PAD}},
    {1 << MODE_7K,
     {.name = "home-row", "1=s 2=d 3=f 4=space 5=j 6=k 7=l" LEFT_SCRATCH START_SELECT, ONE_PAD}},
    {1 << MODE_9K,
     {.name = "home-row",
      "1=a 2=s 3=d 4=f 5=space 6=j 7=k 8=l 9=semicolon" START_SELECT,
      NINE_BUTTONS}},
    {SINGLE,
     {.name = "right-scratch",
      "1=m 2=k 3=comma 4=l 5=period 6=semicolon 7=slash S=right-shift S-=right-ctrl" START_SELECT,
      ONE_PAD}},
    {SINGLE, {.name = "piano", SIDE_1, PIANO}},
    {DOUBLE, {.name = "piano", SIDE_1 SIDE_2, PIANO}},
    {1 << MODE_24K, {.name = "octave-rows", OCTAVE_ROWS, WHEELS LOW_START_SELECT, NOTE_C3}},
    {1 << MODE_24K, {.name = "small-piano", TWO_OCTAVES, WHEELS "start=midi.note72", NOTE_C3}},
    {1 << MODE_48K, {.name = "small-piano", OCTAVE_ROWS, WHEELS "start=midi.note84", NOTE_C2}},
    {1 << LAYOUT_SHMUP,
     {.name = "wasd",
      "left=a right=d up=w down=s fire=j bomb=k focus=left-shift start=q select=e",
      SHIP_PAD}},
};

const Preset *preset_at(Layout layout, size_t index) {
    for (size_t i = 0; i < G_N_ELEMENTS(PRESETS); i++) {
        if ((PRESETS[i].layouts >> layout & 1) != 0 && index-- == 0)
            return &PRESETS[i].preset;
    }
    return NULL;
}
