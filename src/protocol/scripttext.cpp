#include "protocol/scripttext.h"

#include "base/textutil.h"

#include <algorithm>

namespace sortie::protocol {

static bool isNameCharacter(char character)
{
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::vector<std::string_view> wordsOf(std::string_view text, std::string_view further)
{
    std::vector<std::string_view> words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        for (end = start; end < text.size() && (isNameCharacter(text[end]) || (text[end] & 0x80) != 0 ||
                                                further.find(text[end]) != std::string_view::npos);)
            ++end;
        if (end > start)
            words.push_back(text.substr(start, end - start));
    }
    return words;
}

std::set<std::string_view> modulesIn(std::string_view text)
{
    std::set<std::string_view> modules;
    const auto add = [&](std::string_view word) { modules.insert(word.substr(0, word.find('.'))); };
    for (const std::string_view line : split(text, '\n')) {
        for (const std::string_view statement : split(line.substr(0, line.find('#')), ';')) {
            const std::vector<std::string_view> words = wordsOf(statement, ".-");
            const auto keyword = std::ranges::find(words, "import");
            if (keyword != words.end() && keyword - words.begin() >= 2 && keyword[-2] == "from")
                add(keyword[-1]);
            else if (keyword != words.end())
                std::for_each(keyword + 1, words.end(), add);
            for (std::size_t index = 1; index < words.size(); ++index) {
                if (words[index - 1] == "-m")
                    add(words[index]);
            }
        }
    }
    return modules;
}

} // namespace sortie::protocol
