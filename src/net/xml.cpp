#include "net/xml.h"

#include "base/textutil.h"

#include <algorithm>
#include <expat.h>
#include <memory>

namespace sortie::net {

namespace {

/// The elements that have begun and not ended, below one that stands for the document.
struct XmlParseState {
    XML_Parser parser;
    std::vector<XmlElement> open{1};
};

void begin(void *data, const char *name, const char ** /*attributes*/)
{
    XmlParseState &state = *static_cast<XmlParseState *>(data);
    state.open.push_back({name});
    if (constexpr std::size_t deepest = 32; state.open.size() > deepest)
        XML_StopParser(state.parser, XML_FALSE);
}

void end(void *data, const char * /*name*/)
{
    std::vector<XmlElement> &open = static_cast<XmlParseState *>(data)->open;
    open[open.size() - 2].children.push_back(std::move(open.back()));
    open.pop_back();
}

void addText(void *data, const char *text, int size)
{
    static_cast<XmlParseState *>(data)->open.back().text.append(text, size);
}

} // namespace

const XmlElement &XmlElement::operator[](std::string_view childName) const
{
    static const XmlElement none;
    const auto child = std::ranges::find(children, childName, &XmlElement::name);
    return child == children.end() ? none : *child;
}

XmlElement parseXml(std::string_view text)
{
    text = trimmed(text); // A store sends blanks while it is working on a slow answer.
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                         XML_ParserFree);
    XmlParseState state{parser.get()};
    XML_SetUserData(parser.get(), &state);
    XML_SetElementHandler(parser.get(), begin, end);
    XML_SetCharacterDataHandler(parser.get(), addText);
    if (XML_Parse(parser.get(), text.data(), int(text.size()), XML_TRUE) != XML_STATUS_OK)
        return {};
    return std::move(state.open.front().children.front());
}

std::string xmlEscaped(std::string_view text)
{
    std::string escaped;
    for (const char c : text)
        escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    return escaped;
}

} // namespace sortie::net
