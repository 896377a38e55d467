"""Settings, as operators save and mistype them."""

import pytest

from bot.core.errors import UserError
from standup_pm.settings import Settings, load_settings


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.setitem(Settings.model_config, "env_file", tmp_path / ".env")
    return tmp_path / ".env"


def test_a_byte_order_mark_does_not_hide_the_first_setting(env_file):
    env_file.write_text("SLACK_BOT_TOKEN=xoxb-invented\r\n", "utf-8-sig")
    assert load_settings().slack_bot_token.get_secret_value() == "xoxb-invented"


def test_a_file_in_another_encoding_is_refused_with_the_fix(env_file):
    env_file.write_text("SLACK_BOT_TOKEN=xoxb-invented\n", "utf-16")
    with pytest.raises(UserError, match="Save it as UTF-8"):
        load_settings()


@pytest.mark.parametrize("name", ["SLACK_API_URL", "GROQ_BASE_URL", "HINDSIGHT_URL"])
def test_an_address_without_its_scheme_is_named(monkeypatch, name):
    monkeypatch.setenv(name, "server.invalid:8888")
    with pytest.raises(UserError, match=f"{name}: it must start with http://"):
        load_settings()


@pytest.mark.parametrize("seconds", ["0", "-5", "15s", "nan", "inf"])
def test_a_model_timeout_that_is_no_length_of_time_is_named(monkeypatch, seconds):
    monkeypatch.setenv("STANDUP_PM_MODEL_TIMEOUT", seconds)
    with pytest.raises(UserError, match="STANDUP_PM_MODEL_TIMEOUT: "):
        load_settings()
