// What is done differently on each operating system.
#pragma once

#include <portaudio.h>
#include <stddef.h>

// Before the stream starts: real-time priority where it is allowed, and no chatter.
void host_prepare_stream(PaStream *stream, PaHostApiTypeId host_api);

// Asks for large pages behind this memory, before it is first written. It may be ignored.
void host_prefer_large_pages(void *memory, size_t bytes);

// Gives the whole pages of this memory back to the system. Their content is lost.
void host_release_pages(void *memory, size_t bytes);
