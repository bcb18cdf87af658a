#include "skin/language/language.h"

#include <string.h>

const KindSpec KINDS[KIND_COUNT] = {
    [KIND_IMAGE_SOURCE] = {"image_source", BRACKET_NEW_NAME,
                           .doc = "Names a PNG, JPEG, BMP, TGA, SVG or video file; `[name] = "
                                  "\"path\"` is short for it. It may come after its use. Of two "
                                  "with one name, the first counts, but while its conditions do "
                                  "not hold, the next does."},
    [KIND_FONT_SOURCE] = {"font_source", BRACKET_NEW_NAME,
                          .doc = "Names a font: an installed family, a TrueType or OpenType file, "
                                 "or a bitmap font."},
    [KIND_IMAGE] = {"image", BRACKET_PICTURE,
                    .doc = "A cell of a picture. The source may also be one of the scene's "
                           "pictures, such as `stagefile`."},
    [KIND_RECT] = {"rect", BRACKET_NOTHING, .holds_elements = true,
                   .doc = "A rectangle, rounded panel or gradient. Elements in its braces are "
                          "placed from its top left corner, and fade with its `a`."},
    [KIND_CIRCLE] = {"circle", BRACKET_NOTHING,
                     .doc = "A disc, ring or glow, `w` across and centred on `x` and `y`."},
    [KIND_TRIANGLE] = {"triangle", BRACKET_NOTHING,
                       .doc = "A triangle that fills its box and points up; turn it with `angle`."},
    [KIND_LINE] = {"line", BRACKET_NOTHING,
                   .doc = "A line from `x` and `y` to `x + w` and `y + h`."},
    [KIND_TEXT] = {"text", BRACKET_FONT,
                   .doc = "Text, `h` high (20, or the font's size) and at most `w` wide. Letters "
                          "that the font lacks, such as Japanese ones, come from another."},
    [KIND_NUMBER] = {"number", BRACKET_PICTURE,
                     .doc = "A whole number in digits from a picture. `w` is one digit's width."},
    [KIND_BARGRAPH] = {"bargraph", BRACKET_PICTURE,
                       .doc = "A picture that is squeezed by a value from 0 to 1."},
    [KIND_SLIDER] = {"slider", BRACKET_PICTURE,
                     .doc = "A picture that is moved by a value from 0 to 1."},
    [KIND_GRAPH] = {"graph", BRACKET_NOTHING,
                    .doc = "A series, drawn in a box. Its colours may use `point.value`, `point.x` "
                           "and `point.index`."},
    [KIND_GROUP] = {"group", BRACKET_NEW_NAME, .holds_elements = true,
                    .doc = "Elements that move, scale, fade and clip together. A component in use "
                           "takes the same conditions and braces."},
    [KIND_LIST] = {"list", BRACKET_NOTHING, .holds_elements = true,
                   .doc = "Draws the elements in its braces once for each visible row, where they "
                          "may use `row.` names. `w` and `h` are one row's, which can be clicked."},
    [KIND_BUTTON] = {"button", BRACKET_NOTHING, .holds_elements = true,
                     .doc = "A box that can be clicked. Only the elements in its braces are seen."},
    [KIND_AREA] = {"area", BRACKET_NOTHING, .doc = "A box in which the screen itself draws."},
    [KIND_CURSOR] = {"cursor", BRACKET_PICTURE, .doc = "A picture placed from the pointer."},
    [KIND_MOUSEOVER] = {"mouseover", BRACKET_PICTURE,
                        .doc = "A picture that shows while the pointer is in a box."},
    [KIND_NOTE] = {"note", BRACKET_OPTIONAL_PICTURE, .holds_elements = true,
                   .doc = "With a source, gives a lane one of its pictures. With braces, draws the "
                          "lane's notes; the box is a note's when it is due. They are the elements "
                          "in the braces, or else the lane's pictures, or else bars of `color`."},
    [KIND_LANE_HEIGHT] =
        {"lane_height", BRACKET_NOTHING,
         .doc =
             "Says how far notes travel, and which way; without it, down by the first lane's `y`."},
    [KIND_BAR_LINE] = {"bar_line", BRACKET_OPTIONAL_PICTURE,
                       .doc = "A picture, or a bar of `color`, that falls with each measure."},
    [KIND_GAUGE] = {"groovegauge", BRACKET_OPTIONAL_PICTURE,
                    .doc = "With a source, gives the gauge one of its pictures. With braces, draws "
                           "its cells; the box is the first cell's. Without pictures they are bars "
                           "of `color`, and of `color2` from the clear line on."},
    [KIND_JUDGE] = {"judge", BRACKET_PICTURE,
                    .doc = "A picture that is moved by `dx` and `dy` for each digit of a number."},
    [KIND_BGA] = {"bga", BRACKET_NOTHING,
                  .doc = "The song's animation with its layers. A picture under 256 by 256 keeps "
                         "its share of such a square, at the top centre."},
    [KIND_SONGBAR] = {"songbar", BRACKET_OPTIONAL_PICTURE,
                      .doc = "With a source, gives a type of row its picture. With braces, places "
                             "the next row of the song list. `list` is the shorter way."},
    [KIND_SONGBAR_CENTER] = {"songbar_center", BRACKET_NOTHING,
                             .doc = "Says which `songbar` is the selected row."},
    [KIND_SONGBAR_TEXT] = {"songbar_text", BRACKET_FONT,
                           .doc = "Each row's title, placed from its `songbar`."},
    [KIND_SONGBAR_LAMP] = {"songbar_lamp", BRACKET_PICTURE,
                           .doc = "A picture on each song's row that has this lamp."},
    [KIND_SONGBAR_LEVEL] = {"songbar_level", BRACKET_PICTURE,
                            .doc = "The level on each song's row that has this difficulty."},
};

bool kind_from_name(const char *name, Kind *kind) {
    for (Kind each = 0; each < KIND_COUNT; each++) {
        if (strcmp(KINDS[each].name, name) == 0) {
            *kind = each;
            return true;
        }
    }
    return false;
}

const LocalSpec LOCALS[LOCAL_COUNT] = {
    [LOCAL_HOVER] = {"hover", KIND_COUNT,
                     "The pointer is over the nearest enclosing row, button, rect or group that "
                     "has a size."},
    [LOCAL_POINTER_X] = {"pointer.x", KIND_COUNT, "Where the pointer is on the canvas."},
    [LOCAL_POINTER_Y] = {"pointer.y", KIND_COUNT, "The same, downwards."},
    [LOCAL_ROW_INDEX] = {"row.index", KIND_LIST, "The row's place in the whole list, from 0."},
    [LOCAL_ROW_SELECTED] = {"row.selected", KIND_LIST, "It is the selected row."},
    [LOCAL_ROW_OFFSET] = {"row.offset", KIND_LIST,
                          "Rows below the selection. It changes smoothly as the list scrolls."},
    [LOCAL_NOTE_LONG] = {"note.long", KIND_NOTE, "It is a long note."},
    [LOCAL_NOTE_MINE] = {"note.mine", KIND_NOTE, "It is a mine."},
    [LOCAL_NOTE_HELD] = {"note.held", KIND_NOTE, "It is being held."},
    [LOCAL_NOTE_MISSED] = {"note.missed", KIND_NOTE,
                           "It is a long note that was missed or let go."},
    [LOCAL_NOTE_LENGTH] = {"note.length", KIND_NOTE,
                           "How far a long note's end is from its start."},
    [LOCAL_NOTE_POSITION] = {"note.position", KIND_NOTE, "0 when due, and 1 where notes enter."},
    [LOCAL_POINT_INDEX] = {"point.index", KIND_GRAPH, "The point's place in the series, from 0."},
    [LOCAL_POINT_X] = {"point.x", KIND_GRAPH, "How far across it is, 0 to 1."},
    [LOCAL_POINT_VALUE] = {"point.value", KIND_GRAPH, "Its value."},
};

const MemberSpec MEMBERS[MEMBER_COUNT] = {
    [MEMBER_LIST_COUNT] = {"count", SKIN_LIST, "How many rows it has."},
    [MEMBER_LIST_SELECTED] = {"selected", SKIN_LIST, "The selected row, from 0; -1 for none."},
    [MEMBER_SERIES_COUNT] = {"count", SKIN_SERIES, "How many points it has."},
    [MEMBER_SERIES_MIN] = {"min", SKIN_SERIES, "The bottom of its graph."},
    [MEMBER_SERIES_MAX] = {"max", SKIN_SERIES, "The top of its graph."},
};
