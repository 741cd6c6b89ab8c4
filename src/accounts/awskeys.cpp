#include "accounts/awskeys.h"

#include "accounts/cloudkeys.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/files.h"
#include "secrets/keychain.h"
#include "support/logging.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/usertext.h"

#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>

#include <ini.h>

#include <mutex>

namespace sortie::cloud {

namespace {

using Profile = QHash<QString, QString>;

enum class Place { Nowhere, Variables, Profile, Keychain };

constexpr auto keychainEntry = "cloud/aws";

QString firstOf(const QStringList &choices)
{
    const auto found = std::ranges::find_if(choices, [](const QString &text) { return !text.isEmpty(); });
    return found == choices.end() ? QString() : *found;
}

QString variable(const char *name)
{
    return qEnvironmentVariable(name).trimmed();
}

/// Hands inih one line at a time, since it tells neither a line's indentation nor more than 49 bytes of a
/// heading, and single sign-on writes longer ones. What is indented below "s3 =" becomes "s3.NAME".
struct SectionReader {
    static char *nextLine(char *buffer, int size, void *reader)
    {
        auto &self = *static_cast<SectionReader *>(reader);
        if (self.lines.isEmpty())
            return nullptr;
        const QString line = self.lines.first().trimmed();
        self.indent = self.lines.takeFirst().indexOf(line);
        if (line.startsWith('[')) {
            self.isInside = self.headings.contains(line.mid(1).section(']', 0, 0).simplified().remove('"'));
            self.group.clear();
        }
        return qstrncpy(buffer, qUtf8Printable(line), size);
    }

    static int take(void *reader, const char * /*section*/, const char *name, const char *value)
    {
        auto &self = *static_cast<SectionReader *>(reader);
        const QString key = toQt(name).toLower();
        if (self.group.isEmpty() || self.indent <= self.groupIndent) {
            self.group = *value == 0 ? key + '.' : QString();
            self.groupIndent = self.indent;
        }
        if (self.isInside)
            self.settings.insert(self.group + key, toQt(value));
        return 1;
    }

    QStringList lines;
    QStringList headings;
    Profile settings;
    QString group;
    qsizetype indent = 0;
    qsizetype groupIndent = 0;
    bool isInside = false;
};

Result<Profile> readSection(const QString &path, const QStringList &headings)
{
    // A session token is far longer than inih's 200 bytes, and a command may hold " ;".
    static std::once_flag once;
    std::call_once(once, [] {
        ini_use_stack = ini_allow_inline_comments = false;
        ini_initial_alloc = ini_max_line = int(mebibyte);
    });
    const QString file = paths::expanded(path);
    SORTIE_LET(text, decodeUserText(readFile(file.toStdString(), mebibyte).valueOr({}), file));
    SectionReader reader{toQt(text).split('\n'), headings};
    // A line that is no setting is passed over, as it may belong to a profile that is not in use.
    ini_parse_stream(SectionReader::nextLine, &reader, SectionReader::take, &reader);
    return reader.settings;
}

QString chosenProfile()
{
    return firstOf({variable("AWS_PROFILE"), variable("AWS_DEFAULT_PROFILE")});
}

QString profileName()
{
    return firstOf({chosenProfile(), "default"});
}

Result<Profile> readProfile()
{
    const QString name = profileName();
    const QString config = firstOf({variable("AWS_CONFIG_FILE"), "~/.aws/config"});
    SORTIE_LET(profile, readSection(config, {"profile " + name, name}));
    if (profile.contains("services")) {
        SORTIE_LET(services, readSection(config, {"services " + profile["services"]}));
        profile.insert(services);
    }
    SORTIE_LET(keys,
               readSection(firstOf({variable("AWS_SHARED_CREDENTIALS_FILE"), "~/.aws/credentials"}), {name}));
    profile.insert(keys);
    return profile;
}

/// Single sign-on and roles are left to AWS's own program.
bool needsAwsProgram(const Profile &profile)
{
    return profile.contains("role_arn") || profile.contains("sso_session") ||
           profile.contains("sso_start_url") || profile.contains("login_session");
}

Place findPlace(const Profile &profile)
{
    if (!variable("AWS_ACCESS_KEY_ID").isEmpty())
        return Place::Variables;
    if (!chosenProfile().isEmpty())
        return Place::Profile;
    if (secrets::read(keychainEntry))
        return Place::Keychain;
    const bool hasKeys = profile.contains("aws_access_key_id") || profile.contains("credential_process") ||
                         needsAwsProgram(profile);
    return hasKeys ? Place::Profile : Place::Nowhere;
}

QString describe(Place place)
{
    switch (place) {
    case Place::Variables:
        return "AWS_ACCESS_KEY_ID";
    case Place::Profile:
        return Tr::tr("the profile %1").arg(profileName());
    case Place::Keychain:
        return keychainSource();
    case Place::Nowhere:
        break;
    }
    return {};
}

Result<AwsKeys> keysFromProgram(const QStringList &command)
{
    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(command.value(0), command.mid(1));
    const bool succeeded = process.waitForFinished(60'000) && process.exitCode() == 0;
    const QJsonDocument answer = QJsonDocument::fromJson(process.readAllStandardOutput());
    if (!succeeded || !answer["AccessKeyId"].isString())
        return makeError(
            ErrorCode::Denied,
            Tr::tr("The AWS profile %1 gets its keys from the program %2, which gave none. Check "
                   "that it is installed, and sign in again (aws sso login).")
                .arg(profileName(), command.value(0)),
            toQt(lastLines(process.readAllStandardError().toStdString(), 3)));
    return AwsKeys{.id = hideFromLog(answer["AccessKeyId"].toString()),
                   .secret = hideFromLog(answer["SecretAccessKey"].toString()),
                   .sessionToken = hideFromLog(answer["SessionToken"].toString()),
                   .expires = QDateTime::fromString(answer["Expiration"].toString(), Qt::ISODate)};
}

Result<AwsKeys> keysFromProfile(const Profile &profile)
{
    if (needsAwsProgram(profile))
        return keysFromProgram(
            {"aws", "configure", "export-credentials", "--format=process", "--profile=" + profileName()});
    if (profile.contains("aws_access_key_id"))
        return AwsKeys{hideFromLog(profile["aws_access_key_id"]),
                       hideFromLog(profile["aws_secret_access_key"]),
                       hideFromLog(profile["aws_session_token"])};
    if (profile.contains("credential_process"))
        return keysFromProgram(QProcess::splitCommand(profile["credential_process"]));
    return makeError(ErrorCode::Denied,
                     Tr::tr("AWS_PROFILE names the profile %1, which has no keys in ~/.aws. Choose another, "
                            "or unset it.")
                         .arg(profileName()));
}

Result<AwsKeys> keysFrom(Place place, const Profile &profile)
{
    switch (place) {
    case Place::Variables:
        return AwsKeys{variable("AWS_ACCESS_KEY_ID"), variable("AWS_SECRET_ACCESS_KEY"),
                       variable("AWS_SESSION_TOKEN")};
    case Place::Profile:
        return keysFromProfile(profile);
    case Place::Keychain:
        return parseAwsKeys(secrets::read(keychainEntry).value_or(QString()));
    case Place::Nowhere:
        break;
    }
    return Error{ErrorCode::NotFound, noKeyError(*findTraits("aws")).message};
}

AwsKeys withSettings(AwsKeys keys, const Profile &profile)
{
    keys.region =
        firstOf({variable("AWS_REGION"), variable("AWS_DEFAULT_REGION"), profile["region"], "us-east-1"});
    keys.s3Endpoint = firstOf({variable("AWS_ENDPOINT_URL_S3"), variable("AWS_ENDPOINT_URL"),
                               profile["s3.endpoint_url"], profile["endpoint_url"]});
    return keys;
}

} // namespace

Result<AwsKeys> findAwsKeys()
{
    SORTIE_LET(profile, readProfile());
    const Place place = findPlace(profile);
    SORTIE_LET(keys, keysFrom(place, profile));
    keys.source = describe(place);
    if (keys.secret.isEmpty())
        return makeError(
            ErrorCode::Denied,
            Tr::tr("The AWS key from %1 has no secret. Set its secret access key as well.").arg(keys.source));
    return withSettings(keys, profile);
}

Result<AwsKeys> renewAwsKeys()
{
    SORTIE_LET(profile, readProfile());
    return keysFromProfile(profile);
}

Result<AwsKeys> awsSettings()
{
    SORTIE_LET(profile, readProfile());
    return withSettings({}, profile);
}

QString awsKeySource()
{
    // Files that cannot be read count as a source, so that using them shows what is wrong.
    const Result<Profile> profile = readProfile();
    return describe(profile ? findPlace(*profile) : Place::Profile);
}

Result<AwsKeys> parseAwsKeys(const QString &text)
{
    static const QRegularExpression separator(R"([:,\s]+)");
    const QStringList parts = text.split(separator, Qt::SkipEmptyParts);
    if (parts.size() != 2)
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("An AWS key has two parts. Give the access key ID, then the secret access key."));
    SORTIE_LET(profile, readProfile());
    return withSettings({hideFromLog(parts[0]), hideFromLog(parts[1])}, profile);
}

} // namespace sortie::cloud
