#include "skin/lr2/rows.h"

#include <stdint.h>
#include <string.h>

// Room for an option with 100 labels and for any path that Windows takes. The rest is notes.
enum { MOST_CELLS = 128, LONGEST_CELL = 1000, LARGEST_NUMBER = 100000000 };

static char *clean_cell(char *cell) {
    for (char *at = cell; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    size_t length = strlen(g_strstrip(cell));
    if (length >= 2 && cell[0] == '"' && cell[length - 1] == '"') {
        cell[length - 1] = '\0';
        g_strstrip(++cell);
    }
    if (strlen(cell) > LONGEST_CELL)
        *g_utf8_find_prev_char(cell, cell + LONGEST_CELL) = '\0';
    return g_strdelimit(cell, "\"", '\'');
}

bool lr2_rows_next(RowReader *reader, Row *row) {
    char *line = reader->rest;
    if (!*line)
        return false;
    char *end = line + strcspn(line, "\r\n");
    reader->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    reader->place.line++;
    *row = (Row){reader->place, .is_command = *line == '#'};

    char *cells[MOST_CELLS];
    while (line && row->count < MOST_CELLS) {
        char *comma = strchr(line, ',');
        if (comma)
            *comma = '\0';
        cells[row->count++] = clean_cell(line);
        line = comma ? comma + 1 : NULL;
    }
    while (row->count > 1 && !*cells[row->count - 1])
        row->count--;
    row->cells = g_memdup2(cells, (size_t)row->count * sizeof *cells);
    return true;
}

const char *lr2_row_text(const Row *row, int cell) {
    return cell < row->count ? row->cells[cell] : "";
}

int lr2_row_number(const Row *row, int cell) {
    const char *text = lr2_row_text(row, cell);
    bool is_denied = *text == '!';
    gint64 number = g_ascii_strtoll(text + is_denied, NULL, 10);
    return (is_denied ? -1 : 1) * (int)CLAMP(number, -LARGEST_NUMBER, LARGEST_NUMBER);
}

int lr2_row_color(const Row *row, int first_cell) {
    int color = 0;
    for (int cell = first_cell; cell < first_cell + 3; cell++) {
        int channel = lr2_row_number(row, cell);
        color = color << 8 | CLAMP(channel, 0, UINT8_MAX);
    }
    return color;
}

bool lr2_row_is(const Row *row, const char *command) {
    return g_ascii_strncasecmp(row->cells[0], command, strlen(command)) == 0;
}
