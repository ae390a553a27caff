// How the command and a shell's completion function talk.
//
// The function runs `chartplan __complete WORD...` with the words up to the cursor, the last of which may be empty.
// The answer is the line `files` if the shell is to complete a file's name. Otherwise each line is a whole word that
// may stand there, a tab, and what it is for.
#pragma once

#include <string_view>

namespace chartplan::cli {

constexpr std::string_view completion_request = "__complete";

void offer_files();
// Only if it starts with what was typed. It takes the first line of `help`.
void offer_word(std::string_view typed, std::string_view word, std::string_view help = {});

}  // namespace chartplan::cli
