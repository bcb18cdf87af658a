find_package(PkgConfig REQUIRED)

# Links outside libraries to `target` by their pkg-config names.
function(beatfall_link_packages target)
    foreach(package ${ARGN})
        string(MAKE_C_IDENTIFIER "package_${package}" name)
        if(NOT TARGET PkgConfig::${name})
            pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
        endif()
        target_link_libraries(${target} PUBLIC PkgConfig::${name})
        if(package STREQUAL sdl2) # SDL.h would bring in every x86 intrinsic: half a second a file
            target_compile_definitions(${target} PUBLIC SDL_DISABLE_IMMINTRIN_H)
        endif()
    endforeach()
endfunction()

# Lets `target`, and only what links it, include the current folder as "NAME/header.h".
function(beatfall_publish_headers target name)
    set(root ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${root})
endfunction()

# beatfall_module(NAME [USES module...] [PACKAGES pkg-config-name...] [EXCLUDE regex])
# Makes a library of the C files under the current folder. It sees the headers of the modules it
# uses and no others, so an include against the architecture fails to build.
function(beatfall_module name)
    cmake_parse_arguments(arg "" "EXCLUDE" "USES;PACKAGES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    add_library(${name} STATIC ${sources})
    beatfall_publish_headers(${name} ${name})
    target_link_libraries(${name} PUBLIC ${arg_USES})
    beatfall_link_packages(${name} ${arg_PACKAGES})
endfunction()

# Builds `source` and the outside library that it needs as a file of their own, which `owner` loads
# when it first needs them (player/base/module.h).
function(beatfall_loadable_module owner source package)
    get_filename_component(name ${source} NAME_WE)
    add_library(${name} MODULE ${source})
    set_target_properties(${name} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/beatfall)
    beatfall_link_packages(${name} gmodule-no-export-2.0 ${package})
    add_dependencies(${owner} ${name})
    install(TARGETS ${name} LIBRARY DESTINATION lib/beatfall)
endfunction()

# Writes `header` with a line X(NAME) for each file NAME`suffix`.c under the current folder, so
# that a table of such things needs no list kept by hand.
function(beatfall_list_files target header suffix)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS *${suffix}.c)
    list(TRANSFORM files REPLACE "^.*/(.*)\\.c$" "X(\\1)\n")
    list(SORT files)
    string(JOIN "" lines ${files})
    file(CONFIGURE OUTPUT generated/${header} CONTENT "${lines}")
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
