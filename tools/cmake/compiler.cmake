# The language standard, warnings and sanitizers, for every target.
option(BEATFALL_WERROR "Treat warnings as errors" OFF)
set(BEATFALL_SANITIZE "" CACHE STRING "address (with undefined behaviour), thread or fuzzer")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_DEFAULT_SOURCE)

add_compile_options(
    -ffp-contract=off # a fused multiply-add would change stored replays
    -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla -Wundef
    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wimplicit-fallthrough
    -Wpointer-arith -Wno-unused-parameter
    "$<$<C_COMPILER_ID:GNU>:-Wlogical-op;-Wduplicated-cond>"
    "$<$<C_COMPILER_ID:Clang>:-Wconditional-uninitialized;-Wno-missing-field-initializers>"
    "$<$<BOOL:${BEATFALL_WERROR}>:-Werror>")

if(WIN32)
    add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN __USE_MINGW_ANSI_STDIO=1)
    # MinGW's isnan() and isfinite() set this off at every use.
    add_compile_options(-Wno-float-conversion)
    add_link_options(-Wl,--stack,8388608) # as on Linux, which the limits on nesting assume
endif()

if(BEATFALL_SANITIZE)
    # gcc's `undefined` omits the cast check, which catches an absurd tempo becoming an integer.
    set(sanitizers_address address,undefined,float-cast-overflow)
    set(sanitizers_fuzzer ${sanitizers_address},fuzzer-no-link)
    set(sanitizers_thread thread)
    set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
    add_compile_options(-fsanitize=${sanitizers_${BEATFALL_SANITIZE}} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${sanitizers_${BEATFALL_SANITIZE}} -fuse-ld=gold)
    if(BEATFALL_SANITIZE STREQUAL address AND CMAKE_C_COMPILER_ID STREQUAL Clang)
        # Enough to steer a short run of the fuzzers, without slowing the tests as `fuzzer` does.
        add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
    endif()
else()
    # Folders whose inner loops must be vectorised ask for -O3 themselves.
    set(CMAKE_C_FLAGS_RELEASE "-O2")
endif()
