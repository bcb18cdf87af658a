// The small pieces that BMS lines are made of: blanks, names, numbers and ids.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define BMS_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BMS_FULL_WIDTH_HASH "\xEF\xBC\x83"

enum {
    BMS_ID_COUNT = 62 * 62,
    BMS_NO_ID = -1,
    BMS_LONGEST_NAME = 15,
};

// A line `#NAME value`.
typedef struct {
    const char *text;                // all of it after the `#`
    char name[BMS_LONGEST_NAME + 1]; // in upper case; cut short if longer
    size_t name_length;
    const char *value; // trimmed; may be ""
    int line;
} BmsCommand;

// Splits the trimmed text that follows a `#`.
void bms_command_split(BmsCommand *command, const char *text, int line);

// For a letter or a digit.
static inline char bms_upper_case(char character) {
    return (char)(character >= 'a' ? character - 'a' + 'A' : character);
}

// Skips spaces, tabs, control characters and byte order marks.
char *bms_skip_blanks(const char *text);

// Reads the decimal number that `text` begins with, and sets `rest` to what
// follows it. Fails if there is none, or if it is too large to compute with.
bool bms_parse_number(const char *text, double *number, const char **rest);

// For each character, one more than its value as a digit; 0 if it is none.
// The tables differ in whether lower case has values of its own.
extern const guint8 BMS_DIGITS_36[256];
extern const guint8 BMS_DIGITS_62[256];

// Two characters as an id below BMS_ID_COUNT, or BMS_NO_ID.
static inline int bms_parse_id(const char *pair, bool base_62) {
    const guint8 *digits = base_62 ? BMS_DIGITS_62 : BMS_DIGITS_36;
    int high = digits[(guchar)pair[0]] - 1, low = digits[(guchar)pair[1]] - 1;
    return (high | low) < 0 ? BMS_NO_ID : high * (base_62 ? 62 : 36) + low;
}

typedef struct {
    char text[3];
} BmsIdText;

// An id as a chart writes it, for messages.
BmsIdText bms_id_text(int id, bool base_62);
