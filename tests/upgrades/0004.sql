-- Written by `make upgrade-dump`. All of its data is invented.

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.procrastinate_job_event_type AS ENUM (
    'deferred',
    'started',
    'deferred_for_retry',
    'failed',
    'succeeded',
    'cancelled',
    'abort_requested',
    'aborted',
    'scheduled',
    'retried'
);
CREATE TYPE public.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);
CREATE TYPE public.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);
CREATE FUNCTION public.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status = 'todo'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        IF abort THEN
            UPDATE procrastinate_jobs
            SET abort_requested = true,
                status = CASE status
                    WHEN 'todo' THEN 'cancelled'::procrastinate_job_status ELSE status
                END
            WHERE id = job_id AND status IN ('todo', 'doing')
            RETURNING id INTO _job_id;
        ELSE
            UPDATE procrastinate_jobs
            SET status = 'cancelled'::procrastinate_job_status
            WHERE id = job_id AND status = 'todo'
            RETURNING id INTO _job_id;
        END IF;
    END IF;
    RETURN _job_id;
END;
$$;
CREATE FUNCTION public.procrastinate_defer_jobs_v1(jobs public.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
               (job).queueing_lock,
               (job).args,
               (job).scheduled_at
        FROM unnest(jobs) AS job
        RETURNING id
    )
    SELECT array_agg(id) FROM inserted_jobs INTO job_ids;
    RETURN job_ids;
END;
$$;
CREATE FUNCTION public.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
	_job_id bigint;
	_defer_id bigint;
BEGIN
    INSERT
        INTO procrastinate_periodic_defers (task_name, periodic_id, defer_timestamp)
        VALUES (_task_name, _periodic_id, _defer_timestamp)
        ON CONFLICT DO NOTHING
        RETURNING id into _defer_id;
    IF _defer_id IS NULL THEN
        RETURN NULL;
    END IF;
    UPDATE procrastinate_periodic_defers
        SET job_id = (
            SELECT COALESCE((
                SELECT unnest(procrastinate_defer_jobs_v1(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz
                        )
                    ]::procrastinate_job_to_defer_v1[]
                ))
            ), NULL)
        )
        WHERE id = _defer_id
        RETURNING job_id INTO _job_id;
    DELETE
        FROM procrastinate_periodic_defers
        USING (
            SELECT id
            FROM procrastinate_periodic_defers
            WHERE procrastinate_periodic_defers.task_name = _task_name
            AND procrastinate_periodic_defers.periodic_id = _periodic_id
            AND procrastinate_periodic_defers.defer_timestamp < _defer_timestamp
            ORDER BY id
            FOR UPDATE
        ) to_delete
        WHERE procrastinate_periodic_defers.id = to_delete.id;
    RETURN _job_id;
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status public.procrastinate_job_status DEFAULT 'todo'::public.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::public.procrastinate_job_status) AND (abort_requested = true))))
);
CREATE FUNCTION public.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS public.procrastinate_jobs
    LANGUAGE plpgsql
    AS $$
DECLARE
	found_jobs procrastinate_jobs;
BEGIN
    WITH candidate AS (
        SELECT jobs.*
            FROM procrastinate_jobs AS jobs
            WHERE
                -- reject the job if its lock has earlier or higher priority jobs
                NOT EXISTS (
                    SELECT 1
                        FROM procrastinate_jobs AS other_jobs
                        WHERE
                            jobs.lock IS NOT NULL
                            AND other_jobs.lock = jobs.lock
                            AND (
                                -- job with same lock is already running
                                other_jobs.status = 'doing'
                                OR
                                -- job with same lock is waiting and has higher priority (or same priority but was queued first)
                                (
                                    other_jobs.status = 'todo'
                                    AND (
                                        other_jobs.priority > jobs.priority
                                        OR (
                                        other_jobs.priority = jobs.priority
                                        AND other_jobs.id < jobs.id
                                        )
                                    )
                                )
                            )
                )
                AND jobs.status = 'todo'
                AND (target_queue_names IS NULL OR jobs.queue_name = ANY( target_queue_names ))
                AND (jobs.scheduled_at IS NULL OR jobs.scheduled_at <= now())
            ORDER BY jobs.priority DESC, jobs.id ASC LIMIT 1
            FOR UPDATE OF jobs SKIP LOCKED
    )
    UPDATE procrastinate_jobs
        SET status = 'doing', worker_id = p_worker_id
        FROM candidate
        WHERE procrastinate_jobs.id = candidate.id
        RETURNING procrastinate_jobs.* INTO found_jobs;
 RETURN found_jobs;
END;
$$;
CREATE FUNCTION public.procrastinate_finish_job_v1(job_id bigint, end_status public.procrastinate_job_status, delete_job boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF end_status NOT IN ('succeeded', 'failed', 'aborted') THEN
        RAISE 'End status should be either "succeeded", "failed" or "aborted" (job id: %)', job_id;
    END IF;
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = end_status,
            abort_requested = false,
            attempts = CASE status
                WHEN 'doing' THEN attempts + 1 ELSE attempts
            END
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" or "todo" status (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'abort_job_requested', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'job_inserted', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;
CREATE FUNCTION public.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;
CREATE FUNCTION public.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
BEGIN
    SELECT abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status = 'doing'
    FOR UPDATE
    INTO _abort_requested;
    IF _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" status (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
    _current_status procrastinate_job_status;
BEGIN
    SELECT status, abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status IN ('doing', 'failed')
    FOR UPDATE
    INTO _current_status, _abort_requested;
    IF _current_status = 'doing' AND _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status IN ('doing', 'failed')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or has an invalid status to retry (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    WITH t AS (
        SELECT CASE
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND NEW.status = 'doing'::procrastinate_job_status
                THEN 'started'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'deferred_for_retry'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'failed'::procrastinate_job_status
                THEN 'failed'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'succeeded'::procrastinate_job_status
                THEN 'succeeded'::procrastinate_job_event_type
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND (
                    NEW.status = 'cancelled'::procrastinate_job_status
                    OR NEW.status = 'failed'::procrastinate_job_status
                    OR NEW.status = 'succeeded'::procrastinate_job_status
                )
                THEN 'cancelled'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'aborted'::procrastinate_job_status
                THEN 'aborted'::procrastinate_job_event_type
            WHEN OLD.status = 'failed'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'retried'::procrastinate_job_event_type
            ELSE NULL
        END as event_type
    )
    INSERT INTO procrastinate_events(job_id, type)
        SELECT NEW.id, t.event_type
        FROM t
        WHERE t.event_type IS NOT NULL;
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;
CREATE FUNCTION public.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;
CREATE FUNCTION public.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;
CREATE TABLE public.absences (
    id text NOT NULL,
    person text NOT NULL,
    channel text,
    ts text,
    at timestamp with time zone NOT NULL,
    first date NOT NULL,
    last date,
    called_off boolean DEFAULT false NOT NULL
);
CREATE TABLE public.agenda (
    id bigint NOT NULL,
    duty text NOT NULL,
    channel text,
    person text NOT NULL,
    subject text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    run_at timestamp with time zone NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    revision integer DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.agenda_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.agenda_id_seq OWNED BY public.agenda.id;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.channels (
    id text NOT NULL,
    name text NOT NULL,
    bank text NOT NULL,
    joined_at timestamp with time zone NOT NULL,
    settings jsonb NOT NULL,
    left_at timestamp with time zone,
    read_until timestamp with time zone,
    erased_until timestamp with time zone,
    bookmark jsonb,
    weights jsonb
);
CREATE TABLE public.concerns (
    channel text NOT NULL,
    person text NOT NULL,
    by text NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE public.decisions (
    id text NOT NULL,
    channel text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.digests (
    channel text NOT NULL,
    day date NOT NULL,
    at timestamp with time zone NOT NULL,
    ts text NOT NULL,
    detail_ts text,
    body jsonb NOT NULL
);
CREATE TABLE public.feeds (
    id text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.inbox (
    key text NOT NULL,
    at timestamp with time zone NOT NULL,
    payload jsonb
);
CREATE TABLE public.linked_tickets (
    channel text NOT NULL,
    id text NOT NULL,
    project text NOT NULL,
    owner text,
    is_open boolean NOT NULL,
    people text[] NOT NULL,
    names text[] NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.links (
    channel text NOT NULL,
    item text NOT NULL,
    earlier text NOT NULL,
    person text NOT NULL
);
CREATE TABLE public.marks (
    channel text NOT NULL,
    id text NOT NULL,
    person text NOT NULL,
    by text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.members (
    channel text NOT NULL,
    person text NOT NULL,
    present boolean NOT NULL,
    last_active timestamp with time zone,
    standing jsonb
);
CREATE TABLE public.messages (
    channel text NOT NULL,
    ts text NOT NULL,
    version text NOT NULL,
    thread text,
    author text,
    text text,
    body jsonb,
    deleted boolean DEFAULT false NOT NULL,
    imported boolean DEFAULT false NOT NULL,
    awaits_model boolean DEFAULT false NOT NULL,
    awaits_links boolean DEFAULT false NOT NULL,
    uncredited boolean DEFAULT false NOT NULL,
    remembered text,
    concerns text[] DEFAULT '{}'::text[] NOT NULL
);
CREATE TABLE public.milestone_events (
    channel text NOT NULL,
    id text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.people (
    id text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.posts (
    key text NOT NULL,
    kind text NOT NULL,
    recipient text NOT NULL,
    at timestamp with time zone NOT NULL,
    ts text,
    claims jsonb NOT NULL
);
CREATE TABLE public.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type public.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);
CREATE SEQUENCE public.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_events_id_seq OWNED BY public.procrastinate_events.id;
CREATE SEQUENCE public.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_jobs_id_seq OWNED BY public.procrastinate_jobs.id;
CREATE TABLE public.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);
CREATE SEQUENCE public.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_periodic_defers_id_seq OWNED BY public.procrastinate_periodic_defers.id;
CREATE TABLE public.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.proposals (
    id text NOT NULL,
    channel text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.quotations (
    channel text NOT NULL,
    direct text NOT NULL,
    id text NOT NULL,
    thread text,
    at timestamp with time zone NOT NULL,
    is_file boolean NOT NULL,
    origins text[] NOT NULL,
    removed text[] NOT NULL,
    lines jsonb NOT NULL,
    revision integer NOT NULL,
    checked boolean NOT NULL
);
CREATE TABLE public.records (
    channel text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    person text NOT NULL,
    seen timestamp with time zone NOT NULL,
    body jsonb,
    checksum text NOT NULL,
    retained boolean NOT NULL
);
CREATE TABLE public.roles (
    channel text NOT NULL,
    id text NOT NULL,
    person text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.tickets (
    channel text NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.tokens (
    person text NOT NULL,
    hash text NOT NULL,
    made timestamp with time zone NOT NULL
);
CREATE TABLE public.told (
    channel text NOT NULL,
    work text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.tracker_links (
    channel text NOT NULL,
    id text NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE public.withdrawn (
    channel text NOT NULL,
    origin text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.work (
    channel text NOT NULL,
    id text NOT NULL,
    owner text NOT NULL,
    item_ids text[] NOT NULL,
    ended timestamp with time zone,
    checksum text NOT NULL,
    body jsonb NOT NULL,
    evidence_only boolean DEFAULT false NOT NULL
);
CREATE TABLE public.workspace (
    id text NOT NULL
);
ALTER TABLE ONLY public.agenda ALTER COLUMN id SET DEFAULT nextval('public.agenda_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_events_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_jobs_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_periodic_defers_id_seq'::regclass);
INSERT INTO public.absences VALUES ('d3737817ccd63ade', 'U0700003K2M', NULL, NULL, '2027-03-01 10:00:00.012+00', '2027-03-22', '2027-03-26', false);
INSERT INTO public.absences VALUES ('0d8da0a7d35ff213', 'U0700003K2M', 'C0700002K2M', '1803895200.013000', '2027-03-01 10:00:00.013+00', '2027-03-24', '2027-03-24', true);
INSERT INTO public.agenda VALUES (23, 'poll', 'C0700002K2M', '', 'jira:pay', '2027-03-03 10:00:00.017+00', '2027-03-03 10:00:00.017+00', false, 0, 0);
INSERT INTO public.agenda VALUES (7, 'digest', 'C0700002K2M', '', '', '2027-03-04 09:00:00+00', '2027-03-04 09:00:00+00', false, 0, 0);
INSERT INTO public.agenda VALUES (6, 'audit_memory', 'C0700002K2M', '', '', '2027-03-04 10:00:00+00', '2027-03-04 10:00:00+00', false, 0, 0);
INSERT INTO public.agenda VALUES (3, 'read_leave', NULL, '', '', '2027-03-04 10:00:00+00', '2027-03-04 10:00:00+00', false, 0, 0);
INSERT INTO public.agenda VALUES (35, 'redact', 'C0700002K2M', '', '', '2027-03-03 10:10:00.003+00', '2027-03-03 10:10:00.003+00', false, 0, 0);
INSERT INTO public.alembic_version VALUES ('0004');
INSERT INTO public.channels VALUES ('C0700002K2M', 'standup', 'standup-pm-t0542cfenu4-c0700002k2m', '2027-03-01 10:00:00+00', '{"days": [0, 1, 2, 3, 4], "nudges": "channel", "paused": false, "review": true, "holidays": null, "timezone": "UTC", "digest_at": "09:00:00", "observers": [], "questions": {"done": "What did you get done?", "doing": "What are you working on today?", "extra": [], "blockers": "Is anything in your way?"}, "remind_at": null, "remind_on": null, "collecting": false, "thresholds": {"nudge_days": 5, "quiet_days": 5, "stalled_days": 5, "slipping_days": 10, "overload_tasks": 4, "stalled_updates": 3}, "conversation": true, "retention_days": null}', NULL, '2027-03-03 09:00:00+00', NULL, NULL, '{"values": {"area": 0.15, "open": 0.0, "role": 2.5, "talk": 1.004432879433967, "around": 0.5023937378459372, "closest": 0.7063406871374261, "similar": 0.5040650112926606, "wording": 0.20145888457281658, "delivered": 0.3, "given_today": 0.0, "given_lately": 0.05, "just_finished": 0.0}, "verdicts": 1, "certainty": {"area": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "open": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "role": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "talk": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.10962775367678021, "around": 0.015118124523864254, "closest": 0.08819751293411018, "similar": 0.1005215655068272, "wording": 0.03607600338480154, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "around": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.015118124523864254, "around": 0.013727593760218454, "closest": 0.011958648833746824, "similar": 0.013629659863682093, "wording": 0.004891524051547858, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "closest": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.08819751293411018, "around": 0.011958648833746824, "closest": 0.07096162988824832, "similar": 0.08087727068462541, "wording": 0.029025897838547796, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "similar": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.10052156550682721, "around": 0.013629659863682093, "closest": 0.08087727068462541, "similar": 0.09217844803868323, "wording": 0.03308175700092368, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "wording": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.03607600338480154, "around": 0.004891524051547858, "closest": 0.0290258978385478, "similar": 0.03308175700092368, "wording": 0.011872652117216057, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "delivered": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "given_today": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "given_lately": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "just_finished": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}}}');
INSERT INTO public.concerns VALUES ('C0700002K2M', 'U0700005K2M', 'U0700003K2M', '2027-03-15 10:00:00.011+00');
INSERT INTO public.decisions VALUES ('0c0bb4d96d8945dc', 'C0700002K2M', '{"by": "U0700003K2M", "id": "0c0bb4d96d8945dc", "text": "Receipts stay on paper, because the law asks for it", "heard": false, "rules": [], "source": {"at": "2027-03-01T10:00:00.006000Z", "ts": "1803895200.006000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "channel": "C0700002K2M", "standing": true, "contradicts": null, "replaced_by": null}');
INSERT INTO public.decisions VALUES ('011d3c1e769d8246', 'C0700002K2M', '{"by": "U0700003K2M", "id": "011d3c1e769d8246", "text": "Keep Ravi and Mei off payroll until 30 April", "heard": false, "rules": [{"area": "payroll", "since": null, "until": "2027-04-30", "person": "U0700005K2M", "keeps_on": false}, {"area": "payroll", "since": null, "until": "2027-04-30", "person": "U0700006K2M", "keeps_on": false}], "source": {"at": "2027-03-01T10:00:00.007000Z", "ts": "1803895200.007000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "channel": "C0700002K2M", "standing": true, "contradicts": null, "replaced_by": null}');
INSERT INTO public.digests VALUES ('C0700002K2M', '2027-03-02', '2027-03-02 09:00:00+00', '1803978000.000000', NULL, '{"day": "2027-03-02", "away": [], "offers": [], "points": [{"new": true, "risks": [{"days": 1, "kind": "blocker", "work": "288fec8ef11648b4", "person": "U0700006K2M"}], "precedent": null}, {"new": true, "risks": [{"days": 1, "kind": "blocker", "work": "231c5233fcf03d0d", "person": "U0700005K2M"}], "precedent": null}], "actions": [], "cleared": [], "partial": false, "updates": 4, "announced": [], "decisions": [], "hand_offs": [], "milestones": [], "memory_behind": false}');
INSERT INTO public.digests VALUES ('C0700002K2M', '2027-03-03', '2027-03-03 09:00:00+00', '1804064400.000000', NULL, '{"day": "2027-03-03", "away": [], "offers": [], "points": [{"new": false, "risks": [{"days": 2, "kind": "blocker", "work": "231c5233fcf03d0d", "person": "U0700005K2M"}], "precedent": null}], "actions": [], "cleared": [], "partial": false, "updates": 1, "announced": [], "decisions": [], "hand_offs": [], "milestones": [], "memory_behind": false}');
INSERT INTO public.feeds VALUES ('feed:c8b8ee4abf3ec960', '{"id": "feed:c8b8ee4abf3ec960", "fault": null, "read_at": "2027-03-03T10:00:00Z", "unmatched": 0}');
INSERT INTO public.inbox VALUES ('Ev694DEA6E55D0', '2027-03-01 10:00:00+00', NULL);
INSERT INTO public.inbox VALUES ('09f886e8bb139e76c76a578b', '2027-03-01 10:00:00.001+00', NULL);
INSERT INTO public.inbox VALUES ('EvB5086B22DFAD', '2027-03-01 10:00:00.002+00', NULL);
INSERT INTO public.inbox VALUES ('EvA9AAB7FE19B2', '2027-03-01 10:00:00.003+00', NULL);
INSERT INTO public.inbox VALUES ('EvD9F18831E013', '2027-03-01 10:00:00.004+00', NULL);
INSERT INTO public.inbox VALUES ('EvDB894481FDF9', '2027-03-01 10:00:00.005+00', NULL);
INSERT INTO public.inbox VALUES ('78cd67f0dd1487f5f22221a5', '2027-03-01 10:00:00.006+00', NULL);
INSERT INTO public.inbox VALUES ('e6c0661c46365ad4281549f9', '2027-03-01 10:00:00.007+00', NULL);
INSERT INTO public.inbox VALUES ('d09286bd0a70a67c58ff0a92', '2027-03-01 10:00:00.008+00', NULL);
INSERT INTO public.inbox VALUES ('b73e6ed6c8eae35b549dbc63', '2027-03-01 10:00:00.009+00', NULL);
INSERT INTO public.inbox VALUES ('C0700002K2M:1803895200.010000', '2027-03-01 10:00:00.01+00', NULL);
INSERT INTO public.inbox VALUES ('C0700002K2M:1803895200.011000', '2027-03-01 10:00:00.011+00', NULL);
INSERT INTO public.inbox VALUES ('4afebd778b8baa930778dea0', '2027-03-01 10:00:00.012+00', NULL);
INSERT INTO public.inbox VALUES ('Ev111307BD3062', '2027-03-01 10:00:00.013+00', NULL);
INSERT INTO public.inbox VALUES ('6217630eb17d1d732bc8e2a3', '2027-03-01 10:00:00.014+00', NULL);
INSERT INTO public.inbox VALUES ('Ev51E1589C61AE', '2027-03-03 10:00:00.002+00', NULL);
INSERT INTO public.inbox VALUES ('EvC640F23AB7E4', '2027-03-03 10:00:00.003+00', NULL);
INSERT INTO public.inbox VALUES ('95242408e3026f6e3e1e5767', '2027-03-03 10:00:00.004+00', NULL);
INSERT INTO public.inbox VALUES ('563197d76815cf774e7f7161', '2027-03-01 10:00:00.015+00', NULL);
INSERT INTO public.inbox VALUES ('c857b1a95175ab86e76c70fe', '2027-03-01 10:00:00.016+00', NULL);
INSERT INTO public.inbox VALUES ('c6cea005473afa196813e63f', '2027-03-01 10:00:00.017+00', NULL);
INSERT INTO public.inbox VALUES ('home:23d6af1d7e7c1e0f', '2027-03-01 10:00:00.018+00', NULL);
INSERT INTO public.inbox VALUES ('29a833601ac97098f42dad83', '2027-03-02 10:00:00.002+00', NULL);
INSERT INTO public.inbox VALUES ('Ev81CBC8D8D5A2', '2027-03-02 10:00:00.003+00', NULL);
INSERT INTO public.inbox VALUES ('Ev0WAITING', '2027-03-03 10:00:00.005+00', '{"type": "event_callback", "event": {"ts": "1804068000.005000", "team": "T0542CFENU4", "text": "Today: door counter", "type": "message", "user": "U0700004K2M", "blocks": [{"type": "rich_text", "block_id": "b0", "elements": [{"type": "rich_text_section", "elements": [{"text": "Today: door counter", "type": "text"}]}]}], "channel": "C0700002K2M", "client_msg_id": "8acec48a-a88b-4cfd-ba5d-166c911df41a"}, "event_id": "Ev0WAITING"}');
INSERT INTO public.linked_tickets VALUES ('C0700002K2M', '14a3d8f5c01f72b4', 'jira:pay', NULL, true, '{}', '{pay-3}', '{"id": "14a3d8f5c01f72b4", "now": {"id": "10001", "due": null, "key": "PAY-3", "url": "http://127.0.0.1:35257/browse/PAY-3", "holds": [], "stage": "todo", "title": "card reader firmware", "closed": null, "created": "2027-03-01T02:00:00.016000-08:00", "is_pull": false, "targets": [], "updated": "2027-03-01T02:00:00.016000-08:00", "assignee": ["05e674b889300a6e", "99b20a43206f36d8", "119d7455d1ce70b0"], "other_keys": []}, "label": "PAY-3 card reader firmware", "steps": [{"at": "2027-03-01T02:00:00.016000-08:00", "due": null, "owner": null, "stage": "todo"}], "waits": [], "project": "jira:pay", "is_followed": false}');
INSERT INTO public.links VALUES ('C0700002K2M', '750ee3f567d96a72', 'cde0d25872e16681', 'U0700005K2M');
INSERT INTO public.marks VALUES ('C0700002K2M', '35de456d96d111d0', 'U0700006K2M', 'U0700003K2M', '{"at": "2027-03-02T10:00:00.002000Z", "day": "2027-03-02", "due": null, "kind": "not_a_risk", "text": null, "item_ids": ["288fec8ef11648b4"]}');
INSERT INTO public.members VALUES ('C0700002K2M', 'U0700001K2M', true, NULL, NULL);
INSERT INTO public.members VALUES ('C0700002K2M', 'U0700003K2M', true, '2027-03-01 10:00:00.013+00', '{"latest": {"at": "2027-03-01T10:00:00.013000Z", "ts": "1803895200.013000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "strained": null, "update_days": ["2027-03-01"], "said_has_room": false, "said_overloaded": null}');
INSERT INTO public.members VALUES ('C0700002K2M', 'U0700004K2M', true, '2027-03-01 10:00:00.015+00', '{"latest": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "strained": null, "update_days": ["2027-03-01"], "said_has_room": false, "said_overloaded": null}');
INSERT INTO public.members VALUES ('C0700002K2M', 'U0700005K2M', true, '2027-03-02 10:00:00.003+00', '{"latest": {"at": "2027-03-02T10:00:00.003000Z", "ts": "1803981600.003000", "day": "2027-03-02", "key": null, "url": null, "kind": "message", "thread": null}, "strained": null, "update_days": ["2027-03-01", "2027-03-02"], "said_has_room": false, "said_overloaded": null}');
INSERT INTO public.members VALUES ('C0700002K2M', 'U0700006K2M', true, '2027-03-01 10:00:00.003+00', '{"latest": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "strained": null, "update_days": ["2027-03-01"], "said_has_room": false, "said_overloaded": null}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.002000', '1803895200.002000', NULL, 'U0700004K2M', 'Yesterday: fixed gift voucher payments at checkout
Today: freezer alarms', '{"reader": "rules/2", "source": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "answers": null, "reading": {"back": false, "full": true, "daily": false, "items": [{"id": "62aed669c2b76fac", "due": null, "away": null, "kind": "done", "text": "fixed gift voucher payments at checkout", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": null, "holds_release": false}, {"id": "2dd821ec6950b803", "due": null, "away": null, "kind": "doing", "text": "freezer alarms", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": null, "holds_release": false}], "unsure": false, "has_room": false, "strained": false, "called_off": [], "no_blockers": false, "by_questions": false, "same_blockers": false}, "rejected": [], "superseded": []}', false, false, false, false, false, 'Yesterday: fixed gift voucher payments at checkout. Today: freezer alarms.', '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.003000', '1803895200.003000', NULL, 'U0700006K2M', 'Today: shelf labels
Blockers: waiting on <@U0700005K2M> for the printer driver', '{"reader": "rules/2", "source": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "answers": null, "reading": {"back": false, "full": true, "daily": false, "items": [{"id": "2e9b9369d67acde5", "due": null, "away": null, "kind": "doing", "text": "shelf labels", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": null, "holds_release": false}, {"id": "288fec8ef11648b4", "due": null, "away": null, "kind": "blocker", "text": "waiting on <@U0700005K2M> for the printer driver", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": "U0700005K2M", "holds_release": false}], "unsure": false, "has_room": false, "strained": false, "called_off": [], "no_blockers": false, "by_questions": false, "same_blockers": false}, "rejected": [], "superseded": []}', false, false, false, false, false, 'Today: shelf labels. Blockers: waiting on <@U0700005K2M> for the printer driver.', '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803981600.003000', '1803981600.003000', NULL, 'U0700005K2M', 'Today: make stock reporting faster', '{"reader": "rules/2", "source": {"at": "2027-03-02T10:00:00.003000Z", "ts": "1803981600.003000", "day": "2027-03-02", "key": null, "url": null, "kind": "message", "thread": null}, "answers": null, "reading": {"back": false, "full": true, "daily": false, "items": [{"id": "750ee3f567d96a72", "due": null, "away": null, "kind": "doing", "text": "make stock reporting faster", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": null, "holds_release": false}], "unsure": false, "has_room": false, "strained": false, "called_off": [], "no_blockers": false, "by_questions": false, "same_blockers": false}, "rejected": [], "superseded": []}', false, false, false, false, false, 'Today: make stock reporting faster.', '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.004000', '1803895200.004000', NULL, 'U0700005K2M', 'Today: speed up the slow stock report
Blockers: no key to the server room', '{"reader": "rules/2", "source": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "answers": null, "reading": {"back": false, "full": true, "daily": false, "items": [{"id": "cde0d25872e16681", "due": null, "away": null, "kind": "doing", "text": "speed up the slow stock report", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": null, "holds_release": false}, {"id": "231c5233fcf03d0d", "due": null, "away": null, "kind": "blocker", "text": "no key to the server room", "about": null, "basis": "heading", "party": null, "quote": "", "paused": false, "unsure": false, "routine": false, "abandoned": false, "refers_to": null, "tentative": false, "taken_from": null, "unfinished": false, "waiting_on": null, "holds_release": false}], "unsure": false, "has_room": false, "strained": false, "called_off": [], "no_blockers": false, "by_questions": false, "same_blockers": false}, "rejected": [], "superseded": []}', false, false, false, false, false, 'Today: speed up the slow stock report. Blockers: no key to the server room.', '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.005000', '1803895200.005000', NULL, NULL, NULL, NULL, false, false, false, false, false, NULL, '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.010000', '1803895200.010000', NULL, 'U0700003K2M', 'Mei is our designer', NULL, false, false, false, false, false, 'Mei is our designer.', '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.011000', '1803895200.011000', NULL, NULL, NULL, NULL, false, false, false, false, false, NULL, '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1803895200.013000', '1803895200.013000', NULL, 'U0700003K2M', 'no longer off on 24 March', '{"reader": "rules/2", "source": {"at": "2027-03-01T10:00:00.013000Z", "ts": "1803895200.013000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "answers": null, "reading": {"back": false, "full": false, "daily": false, "items": [], "unsure": false, "has_room": false, "strained": false, "called_off": [{"last": "2027-03-24", "first": "2027-03-24"}], "no_blockers": false, "by_questions": false, "same_blockers": false}, "rejected": [], "superseded": []}', false, false, false, false, false, NULL, '{}');
INSERT INTO public.messages VALUES ('C0700002K2M', '1804068000.002000', '1804068000.002000', NULL, NULL, NULL, NULL, true, false, false, false, false, NULL, '{}');
INSERT INTO public.milestone_events VALUES ('C0700002K2M', '62c6dd0015616350', '{"by": "U0700003K2M", "id": "62c6dd0015616350", "said": {"day": "2027-04-16", "ids": [], "name": "Spring reopening", "change": "dated", "length": 0, "reason": "", "milestone": "", "earlier_day": null}, "heard": false, "source": {"at": "2027-03-01T10:00:00.008000Z", "ts": "1803895200.008000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "project": ""}');
INSERT INTO public.milestone_events VALUES ('C0700002K2M', 'c3c9764452807018', '{"by": "U0700003K2M", "id": "c3c9764452807018", "said": {"day": "2027-03-01", "ids": [], "name": "new tills", "change": "sprint_started", "length": 14, "reason": "", "milestone": "", "earlier_day": null}, "heard": false, "source": {"at": "2027-03-01T10:00:00.009000Z", "ts": "1803895200.009000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "project": ""}');
INSERT INTO public.people VALUES ('U0700003K2M', '{"id": "U0700003K2M", "name": "Ines", "title": "", "active": true, "is_bot": false, "aliases": ["ines"], "is_admin": false, "opted_at": [], "timezone": "UTC", "email_key": "", "erased_at": null, "opted_out": false, "is_outsider": false, "preferences": {"days": null, "ends": "17:00:00", "brief": false, "starts": "09:00:00", "accounts": [], "half_days": [], "nudges_snoozed_until": null}, "out_of_office": false, "status_expires": null}');
INSERT INTO public.people VALUES ('U0700001K2M', '{"id": "U0700001K2M", "name": "pm", "title": "", "active": true, "is_bot": true, "aliases": [], "is_admin": false, "opted_at": [], "timezone": "UTC", "email_key": "", "erased_at": null, "opted_out": false, "is_outsider": false, "preferences": {"days": null, "ends": "17:00:00", "brief": false, "starts": "09:00:00", "accounts": [], "half_days": [], "nudges_snoozed_until": null}, "out_of_office": false, "status_expires": null}');
INSERT INTO public.people VALUES ('U0700004K2M', '{"id": "U0700004K2M", "name": "Tom", "title": "", "active": true, "is_bot": false, "aliases": ["tom"], "is_admin": false, "opted_at": [], "timezone": "UTC", "email_key": "", "erased_at": null, "opted_out": false, "is_outsider": false, "preferences": {"days": null, "ends": "17:00:00", "brief": false, "starts": "09:00:00", "accounts": [], "half_days": [], "nudges_snoozed_until": null}, "out_of_office": false, "status_expires": null}');
INSERT INTO public.people VALUES ('U0700005K2M', '{"id": "U0700005K2M", "name": "Ravi", "title": "", "active": true, "is_bot": false, "aliases": ["ravi"], "is_admin": false, "opted_at": [], "timezone": "UTC", "email_key": "", "erased_at": null, "opted_out": false, "is_outsider": false, "preferences": {"days": null, "ends": "17:00:00", "brief": false, "starts": "09:00:00", "accounts": [], "half_days": [], "nudges_snoozed_until": null}, "out_of_office": false, "status_expires": null}');
INSERT INTO public.people VALUES ('U0700006K2M', '{"id": "U0700006K2M", "name": "Mei", "title": "", "active": true, "is_bot": false, "aliases": ["mei"], "is_admin": false, "opted_at": [], "timezone": "UTC", "email_key": "", "erased_at": null, "opted_out": false, "is_outsider": false, "preferences": {"days": null, "ends": "17:00:00", "brief": false, "starts": "09:00:00", "accounts": [], "half_days": [], "nudges_snoozed_until": null}, "out_of_office": false, "status_expires": null}');
INSERT INTO public.posts VALUES ('introduction:standup-pm-t0542cfenu4-c0700002k2m:1803895200.000000', 'other', 'C0700002K2M', '2027-03-01 10:00:00+00', '1803895200.000006', '{}');
INSERT INTO public.posts VALUES ('settings:standup-pm-t0542cfenu4-c0700002k2m:8:0', 'other', 'C0700002K2M', '2027-03-01 10:00:00.001+00', '1803895200.001000', '{}');
INSERT INTO public.posts VALUES ('decision:0c0bb4d96d8945dc', 'other', 'C0700002K2M', '2027-03-01 10:00:00.006+00', '1803895200.006000', '{}');
INSERT INTO public.posts VALUES ('decision:011d3c1e769d8246', 'other', 'C0700002K2M', '2027-03-01 10:00:00.007+00', '1803895200.007000', '{}');
INSERT INTO public.posts VALUES ('milestone:62c6dd0015616350', 'other', 'C0700002K2M', '2027-03-01 10:00:00.008+00', '1803895200.008000', '{}');
INSERT INTO public.posts VALUES ('milestone:c3c9764452807018', 'other', 'C0700002K2M', '2027-03-01 10:00:00.009+00', '1803895200.009000', '{}');
INSERT INTO public.posts VALUES ('answer:C0700002K2M:1803895200.010000', 'other', 'C0700002K2M', '2027-03-01 10:00:00.01+00', '1803895200.010001', '{}');
INSERT INTO public.posts VALUES ('reply:C0700002K2M:1803895200.011000', 'other', 'U0700003K2M', '2027-03-01 10:00:00.011+00', '1803895200.011000', '{}');
INSERT INTO public.posts VALUES ('reply:4afebd778b8baa930778dea0', 'other', 'U0700003K2M', '2027-03-01 10:00:00.012+00', '1803895200.012000', '{}');
INSERT INTO public.posts VALUES ('task:a61b5891d8b5222e', 'other', 'C0700002K2M', '2027-03-01 10:00:00.014+00', '1803895200.014000', '{}');
INSERT INTO public.posts VALUES ('advice:a61b5891d8b5222e', 'assign', 'C0700002K2M', '2027-03-01 10:00:00.014+00', '1803895200.014001', '{"owner": "U0700004K2M"}');
INSERT INTO public.posts VALUES ('verdict:f8d69952d9338ea8', 'other', 'C0700002K2M', '2027-03-01 10:00:00.015+00', '1803895200.015001', '{}');
INSERT INTO public.posts VALUES ('yours:f8d69952d9338ea8', 'other', 'U0700004K2M', '2027-03-01 10:00:00.015+00', '1803895200.015004', '{}');
INSERT INTO public.posts VALUES ('reply:c857b1a95175ab86e76c70fe', 'other', 'U0700003K2M', '2027-03-01 10:00:00.016+00', '1803895200.016000', '{}');
INSERT INTO public.posts VALUES ('linked:c6cea005473afa196813e63f:jira:pay', 'other', 'C0700002K2M', '2027-03-01 10:00:00.017+00', '1803895200.017001', '{}');
INSERT INTO public.posts VALUES ('digest:standup-pm-t0542cfenu4-c0700002k2m:2027-03-02', 'digest', 'C0700002K2M', '2027-03-02 09:00:00+00', '1803978000.000000', '{"risks": [{"days": 1, "kind": "blocker", "work": "288fec8ef11648b4", "person": "U0700006K2M"}, {"days": 1, "kind": "blocker", "work": "231c5233fcf03d0d", "person": "U0700005K2M"}]}');
INSERT INTO public.posts VALUES ('digest:standup-pm-t0542cfenu4-c0700002k2m:2027-03-03', 'digest', 'C0700002K2M', '2027-03-03 09:00:00+00', '1804064400.000000', '{"risks": [{"days": 2, "kind": "blocker", "work": "231c5233fcf03d0d", "person": "U0700005K2M"}]}');
INSERT INTO public.posts VALUES ('task:afe1322bc57e29e0', 'other', 'C0700002K2M', '2027-03-03 10:00:00.004+00', '1804068000.004000', '{}');
INSERT INTO public.posts VALUES ('advice:afe1322bc57e29e0', 'assign', 'C0700002K2M', '2027-03-03 10:00:00.004+00', '1804068000.004001', '{"owner": "U0700004K2M"}');
INSERT INTO public.procrastinate_events VALUES (109, 55, 'deferred', '2026-12-31 01:32:26.688644+00');
INSERT INTO public.procrastinate_jobs VALUES (55, 'events', 'delivery', 0, NULL, NULL, '{"key": "Ev0WAITING"}', 'todo', NULL, 0, false, NULL);
INSERT INTO public.proposals VALUES ('a61b5891d8b5222e', 'C0700002K2M', '{"id": "a61b5891d8b5222e", "due": null, "plan": null, "text": "vouchers are refused at the till", "owner": "U0700004K2M", "lesson": null, "reason": null, "source": {"at": "2027-03-01T10:00:00.014000Z", "ts": "1803895200.014000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "channel": "C0700002K2M", "private": false, "signals": {"people": {"U0700003K2M": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "U0700004K2M": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 2.2458008199546353, "around": 1.9999999978606569, "closest": 1.7771489117154255, "similar": 2.025474242996477, "wording": 0.7269187987447969, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "U0700005K2M": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.032346690814403674, "around": 1.999999998217214, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "U0700006K2M": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.05444167945639822, "around": 1.9999999980389354, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}}, "support": {"U0700003K2M": 0.0, "U0700004K2M": 0.23090750688022965, "U0700005K2M": 0.0, "U0700006K2M": 0.0}, "overrides": []}, "verdict": "accepted", "asked_by": "U0700003K2M", "suggested": "U0700004K2M", "decided_at": "2027-03-01T10:00:00.015000Z", "decided_by": "U0700003K2M", "takes_over": null, "copied_from": null}');
INSERT INTO public.proposals VALUES ('afe1322bc57e29e0', 'C0700002K2M', '{"id": "afe1322bc57e29e0", "due": null, "plan": null, "text": "refund expired gift vouchers", "owner": null, "lesson": null, "reason": null, "source": {"at": "2027-03-03T10:00:00.004000Z", "ts": "1804068000.004000", "day": "2027-03-03", "key": null, "url": null, "kind": "message", "thread": null}, "channel": "C0700002K2M", "private": false, "signals": {"people": {"U0700003K2M": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 0.0, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}, "U0700004K2M": {"area": 1.2758425001255818, "open": 1.611031477659985, "role": 0.0, "talk": 3.362515711385263, "around": 1.9694295077999517, "closest": 3.1116394500222158, "similar": 3.2553779259278377, "wording": 1.4916650488341636, "delivered": 0.0, "given_today": 0.004870932378617994, "given_lately": 1.4663370687934272, "just_finished": 0.0}, "U0700005K2M": {"area": 0.1939178512377827, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 1.984655892348976, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0000000000000000000000000000000000000000000030321871478704844, "given_lately": 1.335787086907454, "just_finished": 0.000000000000000000000000000000000000000000000000000000000000000000000000000000000014559486840082727}, "U0700006K2M": {"area": 0.0, "open": 0.0, "role": 0.0, "talk": 0.0, "around": 1.9694295056933089, "closest": 0.0, "similar": 0.0, "wording": 0.0, "delivered": 0.0, "given_today": 0.0, "given_lately": 0.0, "just_finished": 0.0}}, "support": {"U0700003K2M": 0.0, "U0700004K2M": 0.8348569796006675, "U0700005K2M": 0.0, "U0700006K2M": 0.0}, "overrides": []}, "verdict": "pending", "asked_by": "U0700003K2M", "suggested": "U0700004K2M", "decided_at": null, "decided_by": null, "takes_over": null, "copied_from": null}');
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.001000', NULL, '2027-03-01 10:00:00.001+00', false, '{nd19ed17674de5692}', '{}', '[{"line": 0, "block": "settings:standup-pm-t0542cfenu4-c0700002k2m:8:0", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.006000', NULL, '2027-03-01 10:00:00.006+00', false, '{nd19ed17674de5692,wc7a8d75841349d8b}', '{}', '[{"line": 0, "block": "decision:0c0bb4d96d8945dc", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 1, "block": "decision:0c0bb4d96d8945dc", "origin": "wc7a8d75841349d8b", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.007000', NULL, '2027-03-01 10:00:00.007+00', false, '{ncfc7f64e943c6e56,nd19ed17674de5692,nebc7686688251276,wb503ff529423317a}', '{}', '[{"line": 0, "block": "decision:011d3c1e769d8246", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 1, "block": "decision:011d3c1e769d8246", "origin": "wb503ff529423317a", "channel": "C0700002K2M"}, {"line": 0, "block": "917ab2baf05ce364", "origin": "ncfc7f64e943c6e56", "channel": "C0700002K2M"}, {"line": 0, "block": "917ab2baf05ce364", "origin": "nebc7686688251276", "channel": "C0700002K2M"}, {"line": 0, "block": "917ab2baf05ce364", "origin": "wb503ff529423317a", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.008000', NULL, '2027-03-01 10:00:00.008+00', false, '{nd19ed17674de5692,w80123de2f30880bb}', '{}', '[{"line": 0, "block": "milestone:62c6dd0015616350", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 0, "block": "milestone:62c6dd0015616350", "origin": "w80123de2f30880bb", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.009000', NULL, '2027-03-01 10:00:00.009+00', false, '{nd19ed17674de5692,w57599de79c482bbe}', '{}', '[{"line": 0, "block": "milestone:c3c9764452807018", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 0, "block": "milestone:c3c9764452807018", "origin": "w57599de79c482bbe", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.010001', '1803895200.010000', '2027-03-01 10:00:00.01+00', false, '{ad19ed17674de5692,m7355d2be6ce3b32a,nebc7686688251276,w7294ea705fd7c3ca}', '{}', '[{"line": 1, "block": "answer:C0700002K2M:1803895200.010000", "origin": "m7355d2be6ce3b32a", "channel": "C0700002K2M"}, {"line": 1, "block": "answer:C0700002K2M:1803895200.010000", "origin": "ad19ed17674de5692", "channel": "C0700002K2M"}, {"line": 1, "block": "answer:C0700002K2M:1803895200.010000", "origin": "nebc7686688251276", "channel": "C0700002K2M"}, {"line": 1, "block": "answer:C0700002K2M:1803895200.010000", "origin": "w7294ea705fd7c3ca", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.014000', NULL, '2027-03-01 10:00:00.014+00', false, '{nd19ed17674de5692,w081e97c54b6b9b63}', '{}', '[{"line": 0, "block": "task:a61b5891d8b5222e", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 1, "block": "task:a61b5891d8b5222e", "origin": "w081e97c54b6b9b63", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.015001', '1803895200.014000', '2027-03-01 10:00:00.015+00', false, '{n94a1f2eedab0b053}', '{}', '[{"line": 0, "block": "verdict:f8d69952d9338ea8", "origin": "n94a1f2eedab0b053", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.014001', '1803895200.014000', '2027-03-01 10:00:00.014+00', false, '{ma7813c26591f631b,n94a1f2eedab0b053,nd19ed17674de5692,wdac791da402cc939}', '{}', '[{"line": 0, "block": "advice:a61b5891d8b5222e", "origin": "n94a1f2eedab0b053", "channel": "C0700002K2M"}, {"line": 1, "block": "advice:a61b5891d8b5222e", "origin": "wdac791da402cc939", "channel": "C0700002K2M"}, {"line": 1, "block": "advice:a61b5891d8b5222e", "origin": "ma7813c26591f631b", "channel": "C0700002K2M"}, {"line": 2, "block": "advice:a61b5891d8b5222e", "origin": "ma7813c26591f631b", "channel": "C0700002K2M"}, {"line": 0, "block": "verdict:a61b5891d8b5222e", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 0, "block": "verdict:a61b5891d8b5222e", "origin": "n94a1f2eedab0b053", "channel": "C0700002K2M"}]', 2, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', 'D0700007K2M', '1803895200.015004', NULL, '2027-03-01 10:00:00.015+00', false, '{m169c8f306da68f62,nd19ed17674de5692,w081e97c54b6b9b63}', '{}', '[{"line": 0, "block": "yours:f8d69952d9338ea8", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 0, "block": "yours:f8d69952d9338ea8", "origin": "m169c8f306da68f62", "channel": "C0700002K2M"}, {"line": 1, "block": "yours:f8d69952d9338ea8", "origin": "w081e97c54b6b9b63", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803895200.017001', NULL, '2027-03-01 10:00:00.017+00', false, '{nd19ed17674de5692}', '{}', '[{"line": 0, "block": "linked:c6cea005473afa196813e63f:jira:pay", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1804068000.004000', NULL, '2027-03-03 10:00:00.004+00', false, '{nd19ed17674de5692,w645fc959e23d6a31}', '{}', '[{"line": 0, "block": "task:afe1322bc57e29e0", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 1, "block": "task:afe1322bc57e29e0", "origin": "w645fc959e23d6a31", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1804068000.004001', '1804068000.004000', '2027-03-03 10:00:00.004+00', false, '{m169c8f306da68f62,ma7813c26591f631b,n94a1f2eedab0b053,w081e97c54b6b9b63,wdac791da402cc939}', '{}', '[{"line": 0, "block": "advice:afe1322bc57e29e0", "origin": "n94a1f2eedab0b053", "channel": "C0700002K2M"}, {"line": 1, "block": "advice:afe1322bc57e29e0", "origin": "wdac791da402cc939", "channel": "C0700002K2M"}, {"line": 1, "block": "advice:afe1322bc57e29e0", "origin": "ma7813c26591f631b", "channel": "C0700002K2M"}, {"line": 2, "block": "advice:afe1322bc57e29e0", "origin": "w081e97c54b6b9b63", "channel": "C0700002K2M"}, {"line": 2, "block": "advice:afe1322bc57e29e0", "origin": "m169c8f306da68f62", "channel": "C0700002K2M"}, {"line": 3, "block": "advice:afe1322bc57e29e0", "origin": "ma7813c26591f631b", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1803978000.000000', NULL, '2027-03-02 09:00:00+00', false, '{m1010e156f4de93a1,m677fdf858419bf47,ncfc7f64e943c6e56,nd19ed17674de5692,nebc7686688251276,wdb7938d593ffef41,wfde35b57437e9696}', '{}', '[{"line": 0, "block": "b3cc6b78ad51b7b0", "origin": "nd19ed17674de5692", "channel": "C0700002K2M"}, {"line": 0, "block": "b3cc6b78ad51b7b0", "origin": "nebc7686688251276", "channel": "C0700002K2M"}, {"line": 0, "block": "b3cc6b78ad51b7b0", "origin": "wdb7938d593ffef41", "channel": "C0700002K2M"}, {"line": 0, "block": "b3cc6b78ad51b7b0", "origin": "ncfc7f64e943c6e56", "channel": "C0700002K2M"}, {"line": 0, "block": "b3cc6b78ad51b7b0", "origin": "m1010e156f4de93a1", "channel": "C0700002K2M"}, {"line": 0, "block": "421a1a79b4997f86", "origin": "ncfc7f64e943c6e56", "channel": "C0700002K2M"}, {"line": 1, "block": "421a1a79b4997f86", "origin": "wfde35b57437e9696", "channel": "C0700002K2M"}, {"line": 1, "block": "421a1a79b4997f86", "origin": "m677fdf858419bf47", "channel": "C0700002K2M"}]', 3, false);
INSERT INTO public.quotations VALUES ('C0700002K2M', '', '1804064400.000000', NULL, '2027-03-03 09:00:00+00', false, '{m677fdf858419bf47,ncfc7f64e943c6e56,wfde35b57437e9696}', '{}', '[{"line": 0, "block": "0d9fb303fd37e01f", "origin": "ncfc7f64e943c6e56", "channel": "C0700002K2M"}, {"line": 1, "block": "0d9fb303fd37e01f", "origin": "wfde35b57437e9696", "channel": "C0700002K2M"}, {"line": 1, "block": "0d9fb303fd37e01f", "origin": "m677fdf858419bf47", "channel": "C0700002K2M"}]', 1, false);
INSERT INTO public.records VALUES ('C0700002K2M', '2dd821ec6950b803', 'task', 'U0700004K2M', '2027-03-01 10:00:00.002+00', '{"id": "2dd821ec6950b803", "kind": "task", "seen": "2027-03-01T10:00:00.002000Z", "text": "freezer alarms", "opened": "2027-03-01T10:00:00.002000Z", "person": "U0700004K2M", "source": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', 'ee7e454f53669e6a', true);
INSERT INTO public.records VALUES ('C0700002K2M', '62aed669c2b76fac', 'task', 'U0700004K2M', '2027-03-01 10:00:00.002+00', '{"id": "62aed669c2b76fac", "kind": "task", "seen": "2027-03-01T10:00:00.002000Z", "text": "fixed gift voucher payments at checkout", "opened": "2027-03-01T10:00:00.002000Z", "person": "U0700004K2M", "source": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": "2027-03-01T10:00:00.002000Z", "passed_over": null}', 'b3a0f930f2672798', true);
INSERT INTO public.records VALUES ('C0700002K2M', '916f2ba534b9a2e3', 'message', 'U0700004K2M', '2027-03-01 10:00:00.002+00', '{"id": "916f2ba534b9a2e3", "kind": "message", "seen": "2027-03-01T10:00:00.002000Z", "text": "Yesterday: fixed gift voucher payments at checkout. Today: freezer alarms.", "opened": "2027-03-01T10:00:00.002000Z", "person": "U0700004K2M", "source": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', 'b01b3ab90e31ecdd', true);
INSERT INTO public.records VALUES ('C0700002K2M', 'ce428c615726fe94', 'message', 'U0700006K2M', '2027-03-01 10:00:00.003+00', '{"id": "ce428c615726fe94", "kind": "message", "seen": "2027-03-01T10:00:00.003000Z", "text": "Today: shelf labels. Blockers: waiting on <@U0700005K2M> for the printer driver.", "opened": "2027-03-01T10:00:00.003000Z", "person": "U0700006K2M", "source": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '7d5101f3e9164cb4', true);
INSERT INTO public.records VALUES ('C0700002K2M', '634701e7e17b44cf', 'message', 'U0700005K2M', '2027-03-01 10:00:00.004+00', '{"id": "634701e7e17b44cf", "kind": "message", "seen": "2027-03-01T10:00:00.004000Z", "text": "Today: speed up the slow stock report. Blockers: no key to the server room.", "opened": "2027-03-01T10:00:00.004000Z", "person": "U0700005K2M", "source": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', 'd1cf8bf4768fffef', true);
INSERT INTO public.records VALUES ('C0700002K2M', '0c0bb4d96d8945dc', 'decision', 'U0700003K2M', '2027-03-01 10:00:00.006+00', '{"id": "0c0bb4d96d8945dc", "kind": "decision", "seen": "2027-03-01T10:00:00.006000Z", "text": "Receipts stay on paper, because the law asks for it", "opened": "2027-03-01T10:00:00.006000Z", "person": "U0700003K2M", "source": {"at": "2027-03-01T10:00:00.006000Z", "ts": "1803895200.006000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '4544924fbcae2168', true);
INSERT INTO public.records VALUES ('C0700002K2M', '011d3c1e769d8246', 'decision', 'U0700003K2M', '2027-03-01 10:00:00.007+00', '{"id": "011d3c1e769d8246", "kind": "decision", "seen": "2027-03-01T10:00:00.007000Z", "text": "Keep Ravi and Mei off payroll until 30 April", "opened": "2027-03-01T10:00:00.007000Z", "person": "U0700003K2M", "source": {"at": "2027-03-01T10:00:00.007000Z", "ts": "1803895200.007000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '65cc92839764aa8d', true);
INSERT INTO public.records VALUES ('C0700002K2M', '3ffecc1ddd066544', 'area', 'U0700005K2M', '2027-03-01 10:00:00.007+00', '{"id": "3ffecc1ddd066544", "kind": "area", "seen": "2027-03-01T10:00:00.007000Z", "text": "payroll", "opened": "2027-03-01T10:00:00.007000Z", "person": "U0700005K2M", "source": null, "finished": null, "passed_over": null}', '185083e53a4f86b8', true);
INSERT INTO public.records VALUES ('C0700002K2M', '8033f2a94b300073', 'area', 'U0700006K2M', '2027-03-01 10:00:00.007+00', '{"id": "8033f2a94b300073", "kind": "area", "seen": "2027-03-01T10:00:00.007000Z", "text": "payroll", "opened": "2027-03-01T10:00:00.007000Z", "person": "U0700006K2M", "source": null, "finished": null, "passed_over": null}', '9d07d951aecb5489', true);
INSERT INTO public.records VALUES ('C0700002K2M', '33d4b0b4e342f486', 'message', 'U0700003K2M', '2027-03-01 10:00:00.01+00', '{"id": "33d4b0b4e342f486", "kind": "message", "seen": "2027-03-01T10:00:00.010000Z", "text": "Mei is our designer.", "opened": "2027-03-01T10:00:00.010000Z", "person": "U0700003K2M", "source": {"at": "2027-03-01T10:00:00.010000Z", "ts": "1803895200.010000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '69b02f67e4a9782c', true);
INSERT INTO public.records VALUES ('C0700002K2M', 'a61b5891d8b5222e', 'verdict', 'U0700004K2M', '2027-03-01 10:00:00.015+00', '{"id": "a61b5891d8b5222e", "kind": "verdict", "seen": "2027-03-01T10:00:00.015000Z", "text": "vouchers are refused at the till", "opened": "2027-03-01T10:00:00.015000Z", "person": "U0700004K2M", "source": {"at": "2027-03-01T10:00:00.015000Z", "ts": "1803895200.014000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '0ee5be533aad3dbc', true);
INSERT INTO public.records VALUES ('C0700002K2M', '2e9b9369d67acde5', 'task', 'U0700006K2M', '2027-03-01 10:00:00.003+00', '{"id": "2e9b9369d67acde5", "kind": "task", "seen": "2027-03-01T10:00:00.003000Z", "text": "shelf labels", "opened": "2027-03-01T10:00:00.003000Z", "person": "U0700006K2M", "source": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '1ee0bd28cdbb4901', true);
INSERT INTO public.records VALUES ('C0700002K2M', 'cde0d25872e16681', 'task', 'U0700005K2M', '2027-03-02 10:00:00.003+00', '{"id": "cde0d25872e16681", "kind": "task", "seen": "2027-03-02T10:00:00.003000Z", "text": "speed up the slow stock report", "opened": "2027-03-01T10:00:00.004000Z", "person": "U0700005K2M", "source": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '1e781f8ed83f2fc5', true);
INSERT INTO public.records VALUES ('C0700002K2M', '288fec8ef11648b4', 'blocker', 'U0700006K2M', '2027-03-01 10:00:00.003+00', '{"id": "288fec8ef11648b4", "kind": "blocker", "seen": "2027-03-01T10:00:00.003000Z", "text": "waiting on <@U0700005K2M> for the printer driver", "opened": "2027-03-01T10:00:00.003000Z", "person": "U0700006K2M", "source": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', 'df3901f14b5e88fc', true);
INSERT INTO public.records VALUES ('C0700002K2M', '7e5c67c58001defb', 'area', 'U0700006K2M', '2027-03-01 10:00:00.01+00', '{"id": "7e5c67c58001defb", "kind": "area", "seen": "2027-03-01T10:00:00.010000Z", "text": "designer: design, mockups, wireframes, Figma, user interviews", "opened": "2027-03-01T10:00:00.010000Z", "person": "U0700006K2M", "source": null, "finished": null, "passed_over": null}', 'b03c24af88f2e4f0', true);
INSERT INTO public.records VALUES ('C0700002K2M', '78cc683db30f0e70', 'ticket', 'U0700005K2M', '2027-02-03 16:00:00+00', '{"id": "78cc683db30f0e70", "kind": "ticket", "seen": "2027-02-03T16:00:00Z", "text": "service the goods lift", "opened": "2027-02-01T09:00:00Z", "person": "U0700005K2M", "source": {"at": "2027-02-03T16:00:00Z", "ts": "", "day": "2027-02-03", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "finished": "2027-02-03T16:00:00Z", "passed_over": null}', '6c35840b9a84e12a', true);
INSERT INTO public.records VALUES ('C0700002K2M', '231c5233fcf03d0d', 'blocker', 'U0700005K2M', '2027-03-01 10:00:00.004+00', '{"id": "231c5233fcf03d0d", "kind": "blocker", "seen": "2027-03-01T10:00:00.004000Z", "text": "no key to the server room", "opened": "2027-03-01T10:00:00.004000Z", "person": "U0700005K2M", "source": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', '757319b1bc065073', true);
INSERT INTO public.records VALUES ('C0700002K2M', 'ea90e093e270c18d', 'message', 'U0700005K2M', '2027-03-02 10:00:00.003+00', '{"id": "ea90e093e270c18d", "kind": "message", "seen": "2027-03-02T10:00:00.003000Z", "text": "Today: make stock reporting faster.", "opened": "2027-03-02T10:00:00.003000Z", "person": "U0700005K2M", "source": {"at": "2027-03-02T10:00:00.003000Z", "ts": "1803981600.003000", "day": "2027-03-02", "key": null, "url": null, "kind": "message", "thread": null}, "finished": null, "passed_over": null}', 'a4cc31b21b0a11ed', true);
INSERT INTO public.roles VALUES ('C0700002K2M', '23c869009d4611e0', 'U0700006K2M', '{"by": "U0700003K2M", "text": "<@U0700006K2M> is our designer", "areas": ["designer"], "person": "U0700006K2M", "source": {"at": "2027-03-01T10:00:00.010000Z", "ts": "1803895200.010000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}}');
INSERT INTO public.tickets VALUES ('C0700002K2M', '78cc683db30f0e70', 'U0700005K2M', '{"id": "78cc683db30f0e70", "key": "OPS-7", "url": null, "owner": "U0700005K2M", "title": "service the goods lift", "created": "2027-02-01T09:00:00Z", "is_pull": false, "project": "", "resolved": "2027-02-03T16:00:00Z"}');
INSERT INTO public.tokens VALUES ('U0700004K2M', 'f481fbd0639aa71496767f3c91ad7efc6d8a1eb0af2026192c8673c6a81ac5a5', '2027-03-01 10:00:00.019+00');
INSERT INTO public.told VALUES ('C0700002K2M', '231c5233fcf03d0d', '{"day": "2027-03-03", "due": null, "kind": "blocker", "cleared": false, "work_id": "231c5233fcf03d0d"}');
INSERT INTO public.told VALUES ('C0700002K2M', '288fec8ef11648b4', '{"day": "2027-03-02", "due": null, "kind": "blocker", "cleared": true, "work_id": "288fec8ef11648b4"}');
INSERT INTO public.tracker_links VALUES ('C0700002K2M', 'jira:pay', '{"fault": null, "cursor": {"etag": "", "since": "2027-03-01T02:00:00.016000-08:00"}, "project": {"key": "PAY", "service": "Jira"}, "read_at": "2027-03-02T10:00:00.017000Z", "linked_at": "2027-03-01T10:00:00.017000Z", "reread_at": "2027-03-02T10:00:00.017000Z", "is_unfolded": false}');
INSERT INTO public.withdrawn VALUES ('C0700002K2M', 'mc40ea5bd6412148f', '2027-03-03 10:00:00.003+00');
INSERT INTO public.withdrawn VALUES ('C0700002K2M', 'w7ce30a9723a9e02e', '2027-03-03 10:00:00.003+00');
INSERT INTO public.withdrawn VALUES ('C0700002K2M', 'we1af7118d4bcffcd', '2027-03-03 10:00:00.003+00');
INSERT INTO public.work VALUES ('C0700002K2M', '62aed669c2b76fac', 'U0700004K2M', '{62aed669c2b76fac}', '2027-03-01 10:00:00.002+00', 'ae41c76c0516b023', '{"id": "62aed669c2b76fac", "due": null, "held": [], "kind": "task", "text": "fixed gift voucher payments at checkout", "ended": "2027-03-01T10:00:00.002000Z", "first": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700004K2M", "party": null, "state": "finished", "action": false, "latest": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 0, "assigned": false, "ended_in": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "holds_up": [], "item_ids": ["62aed669c2b76fac"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.002000Z", "kind": "finished", "source": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": false, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": []}', false);
INSERT INTO public.work VALUES ('C0700002K2M', '2dd821ec6950b803', 'U0700004K2M', '{2dd821ec6950b803}', NULL, '40e5517d8cb6702c', '{"id": "2dd821ec6950b803", "due": null, "held": [], "kind": "task", "text": "freezer alarms", "ended": null, "first": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700004K2M", "party": null, "state": "open", "action": false, "latest": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 1, "assigned": false, "ended_in": null, "holds_up": [], "item_ids": ["2dd821ec6950b803"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.002000Z", "kind": "started", "source": {"at": "2027-03-01T10:00:00.002000Z", "ts": "1803895200.002000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": true, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": []}', false);
INSERT INTO public.work VALUES ('C0700002K2M', 'cde0d25872e16681', 'U0700005K2M', '{cde0d25872e16681,750ee3f567d96a72}', NULL, '07f1cbecbb1b4662', '{"id": "cde0d25872e16681", "due": null, "held": [], "kind": "task", "text": "speed up the slow stock report", "ended": null, "first": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700005K2M", "party": null, "state": "open", "action": false, "latest": {"at": "2027-03-02T10:00:00.003000Z", "ts": "1803981600.003000", "day": "2027-03-02", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 2, "assigned": false, "ended_in": null, "holds_up": [], "item_ids": ["cde0d25872e16681", "750ee3f567d96a72"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.004000Z", "kind": "started", "source": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}, {"at": "2027-03-02T10:00:00.003000Z", "kind": "progressed", "source": {"at": "2027-03-02T10:00:00.003000Z", "ts": "1803981600.003000", "day": "2027-03-02", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": true, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": ["make stock reporting faster"]}', false);
INSERT INTO public.work VALUES ('C0700002K2M', '2e9b9369d67acde5', 'U0700006K2M', '{2e9b9369d67acde5}', NULL, '2679850fcda14628', '{"id": "2e9b9369d67acde5", "due": null, "held": [], "kind": "task", "text": "shelf labels", "ended": null, "first": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700006K2M", "party": null, "state": "open", "action": false, "latest": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 1, "assigned": false, "ended_in": null, "holds_up": [], "item_ids": ["2e9b9369d67acde5"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.003000Z", "kind": "started", "source": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": true, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": []}', false);
INSERT INTO public.work VALUES ('C0700002K2M', '231c5233fcf03d0d', 'U0700005K2M', '{231c5233fcf03d0d}', NULL, '21d5aa588b51b773', '{"id": "231c5233fcf03d0d", "due": null, "held": [], "kind": "blocker", "text": "no key to the server room", "ended": null, "first": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700005K2M", "party": null, "state": "open", "action": false, "latest": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 1, "assigned": false, "ended_in": null, "holds_up": ["cde0d25872e16681"], "item_ids": ["231c5233fcf03d0d"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.004000Z", "kind": "waits_on", "source": {"at": "2027-03-01T10:00:00.004000Z", "ts": "1803895200.004000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": false, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": []}', false);
INSERT INTO public.work VALUES ('C0700002K2M', '288fec8ef11648b4', 'U0700006K2M', '{288fec8ef11648b4}', NULL, '2ff34f95ff9cd7eb', '{"id": "288fec8ef11648b4", "due": null, "held": [], "kind": "blocker", "text": "waiting on <@U0700005K2M> for the printer driver", "ended": null, "first": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700006K2M", "party": null, "state": "open", "action": false, "latest": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 1, "assigned": false, "ended_in": null, "holds_up": ["2e9b9369d67acde5"], "item_ids": ["288fec8ef11648b4"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.003000Z", "kind": "waits_on", "source": {"at": "2027-03-01T10:00:00.003000Z", "ts": "1803895200.003000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}, {"at": "2027-03-02T10:00:00.002000Z", "kind": "not_a_risk", "source": null, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": true, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": true, "progressed": null, "waiting_on": "U0700005K2M", "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": []}', false);
INSERT INTO public.work VALUES ('C0700002K2M', 'a61b5891d8b5222e', 'U0700004K2M', '{a61b5891d8b5222e}', NULL, '815e1925ac97f937', '{"id": "a61b5891d8b5222e", "due": null, "held": [], "kind": "task", "text": "vouchers are refused at the till", "ended": null, "first": {"at": "2027-03-01T10:00:00.015000Z", "ts": "1803895200.014000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "owner": "U0700004K2M", "party": null, "state": "open", "action": false, "latest": {"at": "2027-03-01T10:00:00.015000Z", "ts": "1803895200.014000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "quoted": {"at": "2027-03-01T10:00:00.015000Z", "ts": "1803895200.014000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 0, "assigned": true, "ended_in": null, "holds_up": [], "item_ids": ["a61b5891d8b5222e"], "solution": null, "timeline": [{"at": "2027-03-01T10:00:00.015000Z", "kind": "assigned", "source": {"at": "2027-03-01T10:00:00.015000Z", "ts": "1803895200.014000", "day": "2027-03-01", "key": null, "url": null, "kind": "message", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": false, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": false, "holds_release": false, "other_wordings": []}', false);
INSERT INTO public.work VALUES ('C0700002K2M', '78cc683db30f0e70', 'U0700005K2M', '{78cc683db30f0e70}', '2027-02-03 16:00:00+00', '2a696b289490f69f', '{"id": "78cc683db30f0e70", "due": null, "held": [], "kind": "task", "text": "service the goods lift", "ended": "2027-02-03T16:00:00Z", "first": {"at": "2027-02-01T09:00:00Z", "ts": "", "day": "2027-02-01", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "owner": "U0700005K2M", "party": null, "state": "finished", "action": false, "latest": {"at": "2027-02-03T16:00:00Z", "ts": "", "day": "2027-02-03", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "quoted": {"at": "2027-02-03T16:00:00Z", "ts": "", "day": "2027-02-03", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "ticket": null, "unsure": false, "routine": false, "updates": 0, "assigned": true, "ended_in": {"at": "2027-02-03T16:00:00Z", "ts": "", "day": "2027-02-03", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "holds_up": [], "item_ids": ["78cc683db30f0e70"], "solution": null, "timeline": [{"at": "2027-02-01T09:00:00Z", "kind": "assigned", "source": {"at": "2027-02-01T09:00:00Z", "ts": "", "day": "2027-02-01", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "new_due": null, "old_due": null}, {"at": "2027-02-03T16:00:00Z", "kind": "finished", "source": {"at": "2027-02-03T16:00:00Z", "ts": "", "day": "2027-02-03", "key": "OPS-7", "url": null, "kind": "ticket", "thread": null}, "new_due": null, "old_due": null}], "confirmed": null, "due_moved": null, "in_latest": false, "said_done": null, "tentative": false, "ticket_id": null, "not_a_risk": false, "progressed": null, "waiting_on": null, "earlier_due": null, "evidence_only": true, "holds_release": false, "other_wordings": []}', true);
INSERT INTO public.workspace VALUES ('T0542CFENU4');
SELECT pg_catalog.setval('public.agenda_id_seq', 35, true);
SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 109, true);
SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 55, true);
SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 1, false);
SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 5, true);
ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.agenda
    ADD CONSTRAINT agenda_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.concerns
    ADD CONSTRAINT concerns_pkey PRIMARY KEY (channel, person, by);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_pkey PRIMARY KEY (channel, day);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.linked_tickets
    ADD CONSTRAINT linked_tickets_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (channel, item);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (channel, person);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (channel, ts);
ALTER TABLE ONLY public.milestone_events
    ADD CONSTRAINT milestone_events_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.agenda
    ADD CONSTRAINT one_chore UNIQUE NULLS NOT DISTINCT (duty, channel, person, subject);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);
ALTER TABLE ONLY public.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.quotations
    ADD CONSTRAINT quotations_pkey PRIMARY KEY (channel, direct, id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (person);
ALTER TABLE ONLY public.told
    ADD CONSTRAINT told_pkey PRIMARY KEY (channel, work);
ALTER TABLE ONLY public.tracker_links
    ADD CONSTRAINT tracker_links_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.withdrawn
    ADD CONSTRAINT withdrawn_pkey PRIMARY KEY (channel, origin);
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_pkey PRIMARY KEY (channel, id);
ALTER TABLE ONLY public.workspace
    ADD CONSTRAINT workspace_pkey PRIMARY KEY (id);
CREATE INDEX absences_by_message ON public.absences USING btree (channel, ts);
CREATE INDEX absences_by_person ON public.absences USING btree (person);
CREATE INDEX agenda_by_time ON public.agenda USING btree (run_at);
CREATE INDEX decisions_by_channel ON public.decisions USING btree (channel);
CREATE INDEX idx_procrastinate_jobs_worker_not_null ON public.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::public.procrastinate_job_status));
CREATE INDEX idx_procrastinate_workers_last_heartbeat ON public.procrastinate_workers USING btree (last_heartbeat);
CREATE INDEX linked_tickets_by_name ON public.linked_tickets USING gin (names);
CREATE INDEX linked_tickets_by_person ON public.linked_tickets USING gin (people);
CREATE INDEX members_by_person ON public.members USING btree (person);
CREATE INDEX messages_awaiting ON public.messages USING btree (channel) WHERE (awaits_model OR awaits_links);
CREATE INDEX messages_by_author ON public.messages USING btree (channel, author);
CREATE INDEX messages_by_thread ON public.messages USING btree (channel, thread) WHERE (thread IS NOT NULL);
CREATE INDEX messages_concerning ON public.messages USING gin (concerns);
CREATE INDEX posts_by_recipient ON public.posts USING btree (recipient, kind);
CREATE INDEX procrastinate_events_job_id_fkey_v1 ON public.procrastinate_events USING btree (job_id);
CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON public.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::public.procrastinate_job_status, 'doing'::public.procrastinate_job_status]));
CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_priority_idx_v1 ON public.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON public.procrastinate_jobs USING btree (queue_name);
CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON public.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON public.procrastinate_periodic_defers USING btree (job_id);
CREATE INDEX proposals_by_channel ON public.proposals USING btree (channel);
CREATE INDEX quotations_by_post ON public.quotations USING btree (id);
CREATE INDEX records_behind ON public.records USING btree (channel) WHERE (NOT retained);
CREATE INDEX records_by_time ON public.records USING btree (channel, seen);
CREATE INDEX work_by_end ON public.work USING btree (channel, ended) WHERE (NOT evidence_only);
CREATE INDEX work_by_item ON public.work USING gin (item_ids);
CREATE INDEX work_by_owner ON public.work USING btree (channel, owner) WHERE (NOT evidence_only);
CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_notify_queue_abort_job_v1();
CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_notify_queue_job_inserted_v1();
CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1();
CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_unlink_periodic_defers_v1();
CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON public.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1();
CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1();
CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_update_v1();
ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.agenda
    ADD CONSTRAINT agenda_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.concerns
    ADD CONSTRAINT concerns_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.linked_tickets
    ADD CONSTRAINT linked_tickets_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.milestone_events
    ADD CONSTRAINT milestone_events_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.procrastinate_workers(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id);
ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.quotations
    ADD CONSTRAINT quotations_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.roles
    ADD CONSTRAINT roles_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.told
    ADD CONSTRAINT told_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.tracker_links
    ADD CONSTRAINT tracker_links_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.withdrawn
    ADD CONSTRAINT withdrawn_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.work
    ADD CONSTRAINT work_channel_fkey FOREIGN KEY (channel) REFERENCES public.channels(id) ON UPDATE CASCADE ON DELETE CASCADE;
