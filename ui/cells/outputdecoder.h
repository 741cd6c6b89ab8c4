#pragma once

#include <QStringDecoder>

#include <string>

namespace sortie::ui {

/// Decodes a program's UTF-8, which comes in pieces that are cut anywhere. It holds back the bytes of an
/// unfinished character itself, because a QStringDecoder cannot be copied into a log's index.
class OutputDecoder {
public:
    QString decode(std::string_view piece)
    {
        using enum QStringDecoder::Flag;
        const std::string bytes = std::exchange(m_unfinished, {}).append(piece);
        for (std::size_t size = 1; size <= std::min<std::size_t>(3, bytes.size()); ++size) {
            const std::string tail = bytes.substr(bytes.size() - size);
            if (QString(QStringDecoder(QStringDecoder::Utf8, ConvertInitialBom)(tail)).isEmpty())
                m_unfinished = tail;
        }
        return QStringDecoder(QStringDecoder::Utf8, Stateless | ConvertInitialBom)(
            QByteArrayView(bytes).chopped(std::ssize(m_unfinished)));
    }

private:
    std::string m_unfinished;
};

} // namespace sortie::ui
