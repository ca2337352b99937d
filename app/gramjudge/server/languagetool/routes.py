"""The routes under /v2. As in LanguageTool, each accepts both GET and POST."""

from functools import partial

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from gramjudge import __version__
from gramjudge.results import Judgement
from gramjudge.server.admission import AdmissionController
from gramjudge.server.authentication import Authenticator, BearerCredentials
from gramjudge.server.errors import ApiError
from gramjudge.server.health import check_health
from gramjudge.server.languagetool.matches import MatchOptions, build_matches
from gramjudge.server.languagetool.parameters import (
    LANGUAGES,
    parse_form,
    parse_language,
    parse_options,
    parse_source,
    parse_variety,
)
from gramjudge.server.languagetool.rules import find_ignored_types, parse_disabled_codes

_SOFTWARE = {
    "name": "gramjudge",
    "version": __version__,
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "status": "",
}


def _describe_language(code: str, judgement: Judgement) -> dict[str, object]:
    """`confidence` is the fraction of the non-blank sentences that are English."""
    statuses = [sentence.status for sentence in judgement.sentences if sentence.status != "blank"]
    confidence = statuses.count("judged") / len(statuses) if statuses else 1.0
    language = {"name": LANGUAGES[code], "code": code}
    return {
        **language,
        "detectedLanguage": {**language, "confidence": confidence, "source": "gramjudge"},
    }


def create_languagetool_router(
    admission: AdmissionController, authenticator: Authenticator
) -> APIRouter:
    router = APIRouter(prefix="/v2", include_in_schema=False)
    route = partial(router.api_route, methods=["GET", "POST"])

    @route("/check")
    async def check_text(request: Request, bearer: BearerCredentials) -> Response:
        query = parse_form(request.scope["query_string"])
        # Only a key in the form itself requires reading the body before authentication.
        supplied_key = bearer.credentials if bearer else query.get("apiKey")
        if supplied_key is not None:
            authenticator.verify_key(supplied_key)
        if request.headers.get("content-type", "").startswith(("multipart/", "application/json")):
            raise ApiError(
                "bad_parameter", "Send the parameters as application/x-www-form-urlencoded"
            )
        async with admission.read_body(request) as body:
            form = parse_form(body) | query
            if supplied_key is None:
                authenticator.verify_key(form.get("apiKey", ""))
            language_code, disabled_codes = parse_language(form), parse_disabled_codes(form)
            source = parse_source(form)
            options = parse_options(form, find_ignored_types(disabled_codes))
            # Clients that send both modes expect each match once, and every check is per sentence.
            text = "" if form.get("mode") == "textLevelOnly" else source.plain_text
            # Clients split a document by /v2/maxtextlength alone, so no sentence limit applies.
            judgement = await admission.judge_request(request, text, options, max_sentences=None)
        match_options = MatchOptions(
            disabled_codes, parse_variety(form), options.locale, str(request.base_url)
        )
        content = {
            "software": _SOFTWARE,
            "warnings": {"incompleteResults": False},
            "language": _describe_language(language_code, judgement),
            "matches": list(build_matches(source, judgement, match_options)),
        }
        return Response(orjson.dumps(content), media_type="application/json")

    @route("/languages")
    async def list_languages() -> list[dict[str, str]]:
        return [{"name": name, "code": "en", "longCode": code} for code, name in LANGUAGES.items()]

    @route("/info")
    async def get_software_info() -> dict[str, object]:
        return {"software": _SOFTWARE}

    @route("/healthcheck")
    async def get_health() -> Response:
        await check_health(admission.judge, admission.scheduler)
        return PlainTextResponse("OK")

    @route("/maxtextlength")
    async def get_max_text_length() -> Response:
        return PlainTextResponse(str(admission.settings.max_characters))

    return router
