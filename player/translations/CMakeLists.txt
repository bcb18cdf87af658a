# Each LANGUAGE.po becomes a catalogue where settings/language.c looks for it.
find_program(MSGFMT msgfmt REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.po)
foreach(source ${sources})
    get_filename_component(language ${source} NAME_WE)
    set(folder ${PROJECT_BINARY_DIR}/share/beatfall/locale/${language}/LC_MESSAGES)
    add_custom_command(OUTPUT ${folder}/beatfall.mo DEPENDS ${source}
                       COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                       COMMAND ${MSGFMT} --check-format -o ${folder}/beatfall.mo ${source})
    list(APPEND catalogues ${folder}/beatfall.mo)
endforeach()
add_custom_target(translations DEPENDS ${catalogues})
add_dependencies(settings translations)
