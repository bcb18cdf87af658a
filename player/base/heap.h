// Hints to the C library's allocator. They change speed and footprint, never a result.
#pragma once

// For a command that reads charts by the hundred: keeps the memory of each for the next, where
// the system would take it back and clear it again.
void heap_keep_freed_memory(void);

// Hands free pages back. Without this, each song leaves a little more of them between live blocks.
void heap_return_freed_memory(void);
