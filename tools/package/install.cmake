# `cmake --install`, and the Debian package that `cpack` makes of it.
set(here ${CMAKE_CURRENT_LIST_DIR})

if(WIN32) # one folder, to which tools/windows adds the DLLs and the fonts
    install(TARGETS beatfall beatfall-cli DESTINATION .)
    install(DIRECTORY charts skins ${PROJECT_BINARY_DIR}/share/beatfall/locale
            DESTINATION share/beatfall)
    install(DIRECTORY docs DESTINATION .)
    install(FILES README.md DESTINATION .)
    install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
    return()
endif()

set(manual ${PROJECT_BINARY_DIR}/beatfall.6.gz)
# An install through sudo leaves these to root, and the next one could not write them.
install(CODE "file(REMOVE [[${manual}]] [[${PROJECT_BINARY_DIR}/install_manifest.txt]])")
install(CODE "execute_process(COMMAND [[${here}/manual]] man [[$<TARGET_FILE:beatfall>]]
                              COMMAND gzip -9n OUTPUT_FILE [[${manual}]]
                              COMMAND_ERROR_IS_FATAL ANY)")

# base/paths.c finds these from the program's own folder.
install(TARGETS beatfall DESTINATION bin)
install(DIRECTORY charts skins DESTINATION share/beatfall)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/beatfall/locale DESTINATION share/beatfall OPTIONAL)

install(DIRECTORY docs DESTINATION share/doc/beatfall)
install(FILES README.md DESTINATION share/doc/beatfall)
install(FILES LICENSE DESTINATION share/doc/beatfall RENAME copyright)
install(FILES ${manual} DESTINATION share/man/man6)
install(FILES ${here}/beatfall.desktop ${here}/beatfall-chart.desktop ${here}/beatfall-stage.desktop
        DESTINATION share/applications)
install(FILES ${here}/beatfall.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${here}/beatfall.xml DESTINATION share/mime/packages)
install(FILES ${here}/completion.bash DESTINATION share/bash-completion/completions RENAME beatfall)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME beatfall)
set(CPACK_PACKAGE_CONTACT "The Beatfall authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "BMS rhythm game and shoot-'em-up")
set(CPACK_PACKAGE_DESCRIPTION "Plays BMS and bmson charts under LR2's or beatoraja's rules, turns
any chart into a shmup stage, and keeps every play in SQLite.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is found at run time, and so not seen in the binaries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libasound2-plugins, ca-certificates, libgl1")
include(CPack)
