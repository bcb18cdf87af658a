// Sound and MIDI libraries print dozens of lines about devices that they could not use, and
// offer no switch. Between these two calls, the whole process's stderr goes nowhere.
#pragma once

// Returns what quiet_end needs.
int quiet_begin(void);
void quiet_end(int saved);
