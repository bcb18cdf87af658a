#include "skin/language/language.h"

const WordSpec DIRECTIVES[DIRECTIVE_COUNT] = {
    [DIRECTIVE_IF] = {"IF", "$name",
                      "Keeps the lines up to `#ELSEIF`, `#ELSE` or `#ENDIF` if a condition over "
                      "definitions, options and the key mode holds. An undefined name is false."},
    [DIRECTIVE_ELSEIF] = {"ELSEIF", "$name", "The same, if no earlier branch was kept."},
    [DIRECTIVE_ELSE] = {"ELSE", "", "Keeps its lines if no earlier branch was kept."},
    [DIRECTIVE_ENDIF] = {"ENDIF", "", "Ends an `#IF`."},
    [DIRECTIVE_DEFINE] = {"DEFINE", "$name: value",
                          "Defines a constant for the lines below. Without a value it is true."},
    [DIRECTIVE_UNDEF] = {"UNDEF", "$name", "Ends a definition."},
    [DIRECTIVE_INCLUDE] = {"INCLUDE", "\"path\"",
                           "Inserts a file's lines. A missing file is skipped with a warning."},
    [DIRECTIVE_EXTENDS] = {"EXTENDS", "\"default\"",
                           "Starts from another skin, given by its name, folder or file."},
    [DIRECTIVE_OPTION] = {"OPTION", "\"Title\", $a: \"Label\", $b: \"Label\"",
                          "Lets the player choose a label, whose name is then true. The first is "
                          "the default. With `$size = 12: \"Normal\", 8: \"Thin\"`, one name takes "
                          "the chosen value."},
    [DIRECTIVE_FILE] = {"FILE", "\"Title\", $name: \"regex\", \"default path\"",
                        "Lets the player choose among the skin's files whose paths match."},
    [DIRECTIVE_TITLE] = {"TITLE", "\"text\"", "The skin's name."},
    [DIRECTIVE_AUTHOR] = {"AUTHOR", "\"text\"", "Who made it."},
    [DIRECTIVE_TYPE] = {"TYPE", "\"play\"",
                        "The scene. Without it, the one that the file is named after, or play. "
                        "`7keys` is play for 5 and 7 keys only."},
    [DIRECTIVE_MODES] = {"MODES", "\"5k\", \"7k\"",
                         "The key modes that the skin is made for; all, by default."},
    [DIRECTIVE_RESOLUTION] = {"RESOLUTION", "\"1280x720\"",
                              "The canvas: `WxH`, `sd` (640x480) or `hd` (1280x720, the default)."},
    [DIRECTIVE_STARTINPUT] = {"STARTINPUT", "0.5", "Seconds before input is taken; not in play."},
    [DIRECTIVE_LOADEND] = {"LOADEND", "1", "The least seconds before `ready` starts."},
    [DIRECTIVE_READY] = {"READY", "1", "Seconds from `ready` to `play`."},
    [DIRECTIVE_FADEOUT] = {"FADEOUT", "0.5", "How long `fade_out` runs."},
    [DIRECTIVE_CLOSE] = {"CLOSE", "1", "How long `close` runs."},
    [DIRECTIVE_SCENETIME] = {"SCENETIME", "2", "The decide scene's length, its fade included."},
};

const WordSpec EDITS[EDIT_COUNT] = {
    [EDIT_REMOVE] = {"remove", "remove[part]", "Leaves out a part of the extended skin."},
    [EDIT_REPLACE] = {"replace", "replace[part] { … }", "Draws other elements in its place."},
    [EDIT_CHANGE] = {"change", "change[part](…) <…> { … }",
                     "Gives it other parameters, more conditions and more elements."},
    [EDIT_BEFORE] = {"before", "before[part] { … }", "Draws elements just under it."},
    [EDIT_AFTER] = {"after", "after[part] { … }", "Draws elements just over it."},
};

const WordSpec STATEMENTS[] = {
    {"=", "$name = value", "Sets a variable."},
    {"for", "for $item in list { … }",
     "Repeats for each item. `for $a, $b in [[1, 2], [3, 4]]` takes the items apart."},
    {"if", "if condition { … } else { … }", "Chooses at load."},
    {"component", "component name($a, $b: default) { … }",
     "Defines an element of your own, used as `name(1, b: 2) {x: 10}`. It may come after its use."},
    {0},
};

const WordSpec BUILT_IN_VARIABLES[] = {
    {"mode", "$mode", "The key mode: `\"5k\"`, `\"7k\"`, `\"9k\"`, `\"10k\"` or `\"14k\"`."},
    {"keys", "$keys", "Keys per side, without the turntable: 5, 7 or 9."},
    {"double", "$double", "True when there are two sides."},
    {"lanes", "$lanes",
     "The lanes from left to right: 0 (turntable), 1 to 9, 11 to 17 and 10 (second turntable)."},
    {"index", "$index", "The turn of the innermost `for`, from 0."},
    {0},
};
