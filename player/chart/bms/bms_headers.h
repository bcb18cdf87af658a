// The lines of a BMS file that are neither control flow nor channel data.
#pragma once

#include "chart/bms/bms_source.h"

// Takes in a line such as #WAV01, and returns true, if the command is one.
bool bms_headers_read_definition(BmsSource *source, const BmsCommand *command);

// Takes in any other header, or warns. Returns whether its name is known.
bool bms_headers_read(BmsSource *source, const BmsCommand *command);

// Fills the tables by id, once every line has been read.
void bms_headers_index_definitions(BmsSource *source);

// Reads a number for the thing called `#name`, warning if the text is none or has
// more after it.
bool bms_headers_read_number(BmsSource *source, const BmsCommand *command, double *number);

// "WAV" for BMS_TABLE_WAV, and so on.
const char *bms_table_name(BmsTable table);
