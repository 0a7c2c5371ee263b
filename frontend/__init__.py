"""The pages: views, forms, templates, one stylesheet and small ES modules. No models."""
