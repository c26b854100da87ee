# A script that writes the texts of FILES to OUTPUT, with a line between them.
file(WRITE "${OUTPUT}" "")
string(REPEAT = 80 line)
foreach(path IN LISTS FILES)
  file(READ "${path}" text)
  file(APPEND "${OUTPUT}" "${text}\n${line}\n\n")
endforeach()
